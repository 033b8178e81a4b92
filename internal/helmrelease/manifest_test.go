// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func configMap(name string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + name + "}}"
}

func TestParseManifest(t *testing.T) {
	a, b := configMap("a"), configMap("b")
	for name, row := range map[string]struct {
		manifest string
		want     []string
	}{
		"empty documents":       {"---\n# Source: a\n\n--- # none\nnull\n---", nil},
		"two":                   {"---\n# Source: a\n" + a + "\n---\n" + b, []string{"a", "b"}},
		"CRLF":                  {a + "\r\n---\r\n" + b + "\r\n", []string{"a", "b"}},
		"text after the marker": {a + "\n--- " + b, []string{"a", "b"}},
		"a marker in a value":   {"kind: ConfigMap\ndata:\n  x: |\n    ---\nmetadata: {name: a}", []string{"a"}},
		"a list":                {"{kind: List, items: [" + a + ", " + b + "]}", []string{"a", "b"}},
		"named like a list":     {"{kind: AllowList, metadata: {name: a}, spec: [1]}", []string{"a"}},
		"a repeated key":        {"kind: ConfigMap\nmetadata: {name: b, labels: {}, labels: {}, name: a}", []string{"a"}},
		"an alias and a merge":  {"x: &x {name: b}\ny: &y a\nkind: List\nitems: [{kind: A, metadata: {<<: *x, name: *y}}, {kind: A, metadata: {<<: [*x]}}]", []string{"a", "b"}},
		"an empty list":         {"kind: List\nitems:", nil},
		"the wrong shapes":      {"a text\n---\n{kind: A, metadata: {name: [a]}}", []string{"bad manifest document 1", "bad manifest document 2"}},
		"a generated name":      {"{kind: Job, metadata: {generateName: a-}}", nil},
		"bad beside good":       {"[\n---\n" + a + "\n---\n" + configMap("a/b"), []string{"bad manifest document 1", "a", "bad manifest document 3"}},
	} {
		t.Run(name, func(t *testing.T) {
			entries, err := parseManifest(row.manifest)
			var got []string
			for _, e := range entries {
				if e.Err != nil {
					e.Name = "bad " + e.Name
				}
				got = append(got, e.Name)
			}
			NewWithT(t).Expect(got, err).To(Equal(row.want))
		})
	}
}

func TestObjectLimit(t *testing.T) {
	g, document := NewWithT(t), configMap("a")+"\n---\n"
	g.Expect(parseManifest(strings.Repeat(document, MaxListed))).To(HaveLen(50_000))
	for _, manifest := range []string{strings.Repeat(document, MaxListed+1), strings.Repeat("null\n---\n", 2*MaxListed+1)} {
		g.Expect(parseManifest(manifest)).Error().To(And(MatchError(ErrTooLarge), MatchError(ContainSubstring("50,000"))))
	}
	g.Expect(parseManifest(strings.Repeat("x", maxDocumentBytes+1))).Error().To(MatchError(ContainSubstring("4 MiB")))
}
