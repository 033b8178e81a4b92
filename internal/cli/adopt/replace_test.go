// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package adopt

import (
	"strconv"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

func TestEarlierTextsAreReplaced(t *testing.T) {
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	quoted := func(text string) string { return strconv.Quote(flat(text)) }
	lines := func(text string) string { return strings.ReplaceAll(text, "\n", "\n        ") }
	block := func(header string, write func(string) string) func(string) string {
		return func(text string) string { return header + "\n        " + write(text) }
	}
	rule := helmrelease.GeneralRule()
	// Each form says how the text is written before and after.
	for name, form := range map[string][2]func(string) string{
		"literal":       {block("|- # why", lines), block("|- # why", lines)},
		"with a break":  {block("&a |", lines), block("&a |", lines)},
		"folded":        {block(">-", lines), block(">-", flat)},
		"double quotes": {strconv.Quote, quoted},
		"single quotes": {func(text string) string { return "'" + lines(strings.ReplaceAll(text, "'", "''")) + "'" }, quoted},
	} {
		file := func(write func(string) string, ready, current string) string {
			return app + "spec:\n  dependsOn:\n    - name: db # first\n      readyExpr: " + write(ready) + "\n      # next\n      namespace: data\n---\n" +
				infra + "spec:\n  healthCheckExprs:\n    - current: " + write(current) + "\n\n      apiVersion: helm.toolkit.fluxcd.io/v2\n" +
				"      kind: HelmRelease\n      failed: " + quoted(rule.Failed) + "\n  wait: true\n"
		}
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(name+strconv.Quote(newline), func(t *testing.T) {
				g := NewWithT(t)
				got, plan, err := adopted(strings.ReplaceAll(file(form[0], helmrelease.EarlierReadyExpr, helmrelease.EarlierCurrent), "\n", newline))
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(plan.Ungated).To(BeEmpty())
				g.Expect(got).To(Equal(strings.ReplaceAll(file(form[1], helmrelease.GeneralReadyExpr(), rule.Current), "\n", newline)))
				g.Expect([]int{plan.Replaced, plan.Expressions, plan.Rules, plan.Labels}).To(Equal([]int{2, 0, 0, 0}))

				_, again, err := adopted(got)
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(again.Edits).To(BeEmpty())
			})
		}
	}
}

func TestAnEarlierTextBehindAnAnchor(t *testing.T) {
	g := NewWithT(t)
	head := app + "spec:\n  dependsOn:\n  - name: a\n    readyExpr: &ready "
	earlier := strings.Join(strings.Fields(helmrelease.EarlierReadyExpr), " ") + " # plain\n"

	const shared = "  - {name: b, readyExpr: *ready}\n"
	got, _, err := adopted(head + earlier + shared)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(got).To(Equal(expand(head + "\"READY\" # plain\n" + shared)))

	_, plan, err := adopted(head + earlier + "  values: {a: *ready}\n")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(plan).To(And(HaveField("Edits", BeEmpty()), HaveField("Ungated", ConsistOf(HaveField("Reason", NotEditable)))))
}
