// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package install_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	g, root := NewWithT(t), os.DirFS(harness.Path())
	pages, err := fs.Glob(root, "docs/*.md")
	g.Expect(pages, err).NotTo(BeEmpty())
	matches := func(page, pattern string) [][]string {
		text, err := fs.ReadFile(root, page)
		g.Expect(err).NotTo(HaveOccurred())
		return regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1)
	}
	for _, page := range append(pages, "README.md", "CONTRIBUTING.md") {
		for _, link := range matches(page, `\]\(([\w./-]*)(?:#([\w-]+))?\)`) {
			target := page
			if link[1] != "" {
				target = path.Join(path.Dir(page), link[1])
			}
			g.Expect(fs.Stat(root, target)).NotTo(BeNil(), "%s in %s", link[0], page)
			if link[2] == "" {
				continue
			}
			var anchors []string
			for _, heading := range matches(target, `(?m)^#+ (.*)`) {
				anchors = append(anchors, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
			}
			g.Expect(anchors).To(ContainElement(link[2]), "%s in %s", link[0], page)
		}
	}
}
