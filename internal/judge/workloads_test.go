// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

func TestAnOperatorIsGivenTimeToActOnItsWorkloads(t *testing.T) {
	now := time.Unix(1000, 0)
	recently, longAgo := now.Add(-time.Second), now.Add(-time.Minute)
	well := []health.Object{{Verdict: health.Verdict{Status: health.Current}}}
	for name, tc := range map[string]struct {
		owner health.Owner
		found Workloads
		want  health.Status
		notes int
	}{
		"new, and looks like a workload":    {health.Owner{Written: recently, Expects: true}, Workloads{}, health.InProgress, 0},
		"new, and looks like configuration": {health.Owner{Written: recently}, Workloads{}, health.Current, 0},
		"none has come":                     {health.Owner{Written: longAgo, Expects: true}, Workloads{}, health.Current, 0},
		"its first workload is well":        {health.Owner{Written: recently, Expects: true}, Workloads{Owned: well, Written: recently}, health.Current, 0},
		"edited, with the old workload":     {health.Owner{Written: recently, Edited: true}, Workloads{Owned: well, Written: longAgo}, health.InProgress, 0},
		"edited, and followed":              {health.Owner{Written: recently, Edited: true}, Workloads{Owned: well, Written: now}, health.Current, 0},
		"an edit that changed no workload":  {health.Owner{Written: longAgo, Edited: true}, Workloads{Owned: well, Written: longAgo}, health.Current, 0},
		"they may not be read":              {health.Owner{}, Workloads{Denied: "may not list"}, health.Current, 1},
		"they cannot be read":               {health.Owner{}, Workloads{Unreadable: &Problem{Message: "down"}}, health.Unknown, 0},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			judging := &evaluation{now: now, report: &Report{}}
			o := &Object{Seen: &Observation{Points: &Pointers{Owner: &tc.owner}}, Related: Related{Workloads: &tc.found}}
			v := judging.withWorkloads(o, health.Verdict{Status: health.Current, Rule: health.RuleExists, Gap: health.NoEvidence})
			g.Expect(v.Status).To(Equal(tc.want))
			g.Expect(judging.report.Notes).To(HaveLen(tc.notes))
			g.Expect(judging.report.Expires.After(now)).To(Equal(tc.want == health.InProgress), "a wait ends by itself")
		})
	}
}
