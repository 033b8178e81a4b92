// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

var update = flag.Bool("update", false, "rewrite the expressions in the docs and examples")

var foldedKey = regexp.MustCompile(`^( *)(readyExpr|current|failed): >-$`)

// TestDocsShowTheSource holds each expression in the docs and examples that reads a seal or a
// fault mark to this package. After a change, run: go test ./internal/helmrelease -update
func TestDocsShowTheSource(t *testing.T) {
	g, shown := NewWithT(t), 0
	for _, pattern := range []string{"README.md", "docs/*.md", "examples/*/*.yaml"} {
		paths, err := filepath.Glob(filepath.Join("..", "..", pattern))
		g.Expect(err).NotTo(HaveOccurred())
		for _, path := range paths {
			text, err := os.ReadFile(path)
			g.Expect(err).NotTo(HaveOccurred())
			want, count := refresh(string(text))
			shown += count
			if *update {
				g.Expect(os.WriteFile(path, []byte(want), 0o600)).To(Succeed())
			} else {
				g.Expect(string(text)).To(Equal(want), "%s is out of date; run go test ./internal/helmrelease -update", path)
			}
		}
	}
	g.Expect(shown).To(BeNumerically(">=", 5))
}

// refresh returns a page with today's expressions, and how many it has.
func refresh(page string) (fresh string, count int) {
	var out []string
	for lines := strings.Split(page, "\n"); len(lines) > 0; {
		key := foldedKey.FindStringSubmatch(lines[0])
		out, lines = append(out, lines[0]), lines[1:]
		if key == nil {
			continue
		}
		margin, end := key[1]+"  ", 0
		for end < len(lines) && strings.HasPrefix(lines[end], margin) {
			end++
		}
		if text := sourceOf(key[2], strings.Join(lines[:end], "\n")); text != "" {
			out, lines = append(out, margin+strings.ReplaceAll(text, "\n", "\n"+margin)), lines[end:]
			count++
		}
	}
	return strings.Join(out, "\n"), count
}

// sourceOf returns what a field should hold, or "" if it is not one of ours.
// Lines that read self belong to a recipe, which puts them first.
func sourceOf(field, shown string) string {
	named := helmrelease.SealsNamedIn(shown)
	switch {
	case field == "failed" && strings.Contains(shown, v1alpha1.FaultAnnotationPrefix):
		return helmrelease.GeneralRule().Failed
	case !strings.Contains(shown, v1alpha1.SealAnnotationPrefix):
		return ""
	case field == "current":
		return helmrelease.GeneralRule().Current
	case len(named) == 0:
		return helmrelease.GeneralReadyExpr()
	case !strings.Contains(shown, "dep."):
		return helmrelease.ResourceSetReadyExpr(named[0])
	}
	var own strings.Builder
	for line := range strings.Lines(shown) {
		if strings.Contains(line, "self.") {
			own.WriteString(strings.TrimLeft(line, " "))
		}
	}
	return own.String() + helmrelease.ReadyExpr(named[0])
}
