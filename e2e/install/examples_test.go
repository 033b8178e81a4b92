// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package install_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// syntaxOnly, on the line before a block, marks YAML that is no Kubernetes object and no part of one.
const syntaxOnly = "<!-- yaml: syntax only -->"

type example struct {
	place, text string
	syntaxOnly  bool
}

var fence = regexp.MustCompile("^( *)```ya?ml\\b")

func blocksOf(file, markdown string) (blocks []example) {
	lines := strings.Split(markdown, "\n")
	for i := 0; i < len(lines); i++ {
		opening := fence.FindStringSubmatch(lines[i])
		if opening == nil {
			continue
		}
		block := example{place: fmt.Sprintf("%s:%d", file, i+1), syntaxOnly: i > 0 && strings.TrimSpace(lines[i-1]) == syntaxOnly}
		for i++; i < len(lines) && strings.TrimSpace(lines[i]) != "```"; i++ {
			block.text += strings.TrimPrefix(lines[i], opening[1]) + "\n"
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func allExamples(s *harness.Scenario) (examples []example) {
	root := os.DirFS(harness.Path())
	files, err := fs.Glob(root, "*.md")
	s.Must(err)
	for _, folder := range []string{"docs", "examples"} {
		s.Must(fs.WalkDir(root, folder, func(path string, _ fs.DirEntry, err error) error {
			files = append(files, path)
			return err
		}))
	}
	for _, file := range files {
		if extension := filepath.Ext(file); extension == ".md" || extension == ".yaml" || extension == ".yml" {
			text, err := fs.ReadFile(root, file)
			s.Must(err)
			if extension == ".md" {
				examples = append(examples, blocksOf(file, string(text))...)
			} else {
				examples = append(examples, example{place: file, text: string(text)})
			}
		}
	}
	return examples
}

func TestExamplesAreValid(t *testing.T) {
	s := env.Scenario(t)
	deploy(s, "default")
	check := newChecker(s)
	examples := allExamples(s)
	s.Expect(examples).To(ContainElement(WithTransform(func(e example) string { return e.place }, HavePrefix("docs/"))))
	for _, e := range examples {
		if err := check.example(e); err != nil {
			t.Errorf("%s: %v", e.place, err)
		}
	}

	t.Run("mistakes are found", func(t *testing.T) {
		const head = "apiVersion: health.fluxaddons.io/v1alpha1\nmetadata: {name: db}\n"
		for text, message := range map[string]string{
			"a: [":                                        "yaml",
			head + "kind: HelmHealth":                     "no matches for kind",
			"spec: {gate: {polcy: x}}":                    "polcy",
			"gate: {policy: Sticky}":                      "Unsupported value",
			"dependsOn: [{nme: db}]":                      "nme",
			"dependsOn: [{name: db, readyExpr: 'dep.('}]": "readyExpr",
			"- {apiVersion: example.com/v1, kind: Database, current: 'a =='}":                 "current",
			head + "kind: HelmReleaseHealth\nspec: {helmReleaseRef: {name: db}, intrval: 1m}": "intrval",
		} {
			blocks := blocksOf("page.md", "1. Step\n\n   ```yaml\n   "+strings.ReplaceAll(text, "\n", "\n   ")+"\n   ```\n")
			NewWithT(t).Expect(check.example(blocks[0])).To(MatchError(ContainSubstring(message)), text)
		}
	})
}
