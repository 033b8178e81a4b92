// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestByWorkloads(t *testing.T) {
	workload := func(name string, v Verdict) Object {
		o := Object{Verdict: v}
		o.Kind, o.Name = "Deployment", name
		return o
	}
	var (
		exists  = Verdict{Status: Current, Rule: RuleExists, Gap: NoEvidence}
		own     = Verdict{Status: Current, Rule: RuleGeneric, Gap: NoSummary}
		well    = workload("a", Verdict{Status: Current})
		serving = workload("b", Verdict{Status: InProgress, Message: "2 of 3", Serving: true})
		down    = workload("c", Verdict{Status: InProgress, Message: "0 of 3"})
		failed  = workload("d", Verdict{Status: Failed, Message: "too slow"})
	)
	by := func(s Status, message string, serves bool) Verdict {
		return Verdict{Status: s, Message: message, Rule: RuleGeneric, Serving: serves, Gap: NoSummary}
	}
	for name, tc := range map[string]struct {
		before Verdict
		owned  []Object
		want   Verdict
	}{
		"none":                  {exists, nil, exists},
		"one that is going":     {exists, []Object{workload("a", Verdict{Status: Terminating})}, exists},
		"a verdict of its own":  {own, []Object{failed}, own},
		"no status, and well":   {Verdict{Status: InProgress, Gap: NoEvidence}, []Object{well}, by(Current, "its Deployment a is healthy", false)},
		"the worst decides":     {exists, []Object{well, down, failed}, by(Failed, "its Deployment d: too slow", false)},
		"all serve":             {exists, []Object{well, serving}, by(InProgress, "its Deployment b: 2 of 3", true)},
		"one does not, by name": {exists, []Object{down, serving}, by(InProgress, "its Deployment b: 2 of 3", false)},
	} {
		NewWithT(t).Expect(ByWorkloads(tc.before, tc.owned)).To(Equal(tc.want), name)
	}
}
