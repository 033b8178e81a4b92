// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestTrackScaling(t *testing.T) {
	// Steps are a minute apart. since is the step at which scaling began to be excused, or 0 if it is not.
	type step struct {
		status            Status
		replicas, serving int64
		since             int
	}
	for name, tc := range map[string]struct {
		kind, rule string
		// newImageAt is the step from which the template differs, if it is not 0.
		newImageAt int
		steps      []step
	}{
		"up":                       {steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 1}, {InProgress, 4, 2, 1}, {Current, 4, 4, 0}}},
		"down":                     {steps: []step{{Current, 4, 4, 0}, {InProgress, 2, 4, 1}, {InProgress, 2, 2, 1}}},
		"from zero":                {steps: []step{{Current, 0, 0, 0}, {InProgress, 2, 0, 1}}},
		"twice, on one clock":      {steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 1}, {InProgress, 8, 2, 1}}},
		"up and back":              {steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 1}, {InProgress, 1, 1, 1}}},
		"Available lags":           {steps: []step{{Current, 1, 1, 0}, {Current, 4, 1, 0}, {InProgress, 4, 1, 2}}},
		"again while one is short": {steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 1}, {Current, 4, 3, 0}, {InProgress, 9, 3, 3}}},
		"a StatefulSet":            {kind: "StatefulSet", steps: []step{{Current, 2, 2, 0}, {InProgress, 4, 2, 1}, {InProgress, 4, 1, 0}}},

		"never healthy":             {steps: []step{{InProgress, 1, 0, 0}, {InProgress, 4, 0, 0}}},
		"not scaled":                {steps: []step{{Current, 4, 4, 0}, {InProgress, 4, 4, 0}}},
		"after scaling has ended":   {steps: []step{{Current, 1, 1, 0}, {Current, 4, 4, 0}, {InProgress, 4, 4, 0}}},
		"an old replica is lost":    {steps: []step{{Current, 2, 2, 0}, {InProgress, 4, 2, 1}, {InProgress, 4, 1, 0}, {InProgress, 4, 2, 0}}},
		"a new replica is lost":     {steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 1}, {Current, 4, 3, 0}, {InProgress, 4, 1, 0}}},
		"failed":                    {steps: []step{{Current, 1, 1, 0}, {Failed, 4, 1, 0}, {InProgress, 4, 1, 0}}},
		"scaled with a new image":   {newImageAt: 1, steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 0}}},
		"a new image while scaling": {newImageAt: 2, steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 1}, {InProgress, 4, 1, 0}}},
		"a user's rule":             {rule: RuleSpec, steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 0}}},
		"another kind":              {kind: "ReplicaSet", steps: []step{{Current, 1, 1, 0}, {InProgress, 4, 1, 0}}},
	} {
		t.Run(name, func(t *testing.T) {
			at := func(i int) time.Time { return time.Unix(int64(60*i), 0) }
			serving := "availableReplicas"
			if tc.kind == "StatefulSet" {
				serving = "readyReplicas"
			}
			var scaling *Scaling
			for i, step := range tc.steps {
				u := &unstructured.Unstructured{Object: map[string]any{
					"apiVersion": "apps/v1", "kind": cmp.Or(tc.kind, "Deployment"),
					"spec":   map[string]any{"replicas": step.replicas, "template": map[string]any{"new": tc.newImageAt > 0 && i >= tc.newImageAt}},
					"status": map[string]any{serving: step.serving},
				}}
				scaling = TrackScaling(u, Verdict{Status: step.status, Rule: cmp.Or(tc.rule, RuleBuiltin)}, scaling, at(i))
				var want time.Time
				if step.since > 0 {
					want = at(step.since)
				}
				NewWithT(t).Expect(cmp.Or(scaling, &Scaling{}).Since).To(Equal(want), "step %d", i)
			}
		})
	}
}

func TestTrackScalingOfADisruptionBudget(t *testing.T) {
	for name, tc := range map[string]struct {
		spec            map[string]any
		before, serving int64
		excused         bool
	}{
		"maxUnavailable":  {map[string]any{"maxUnavailable": int64(1)}, 2, 2, true},
		"a percentage":    {map[string]any{"minAvailable": "75%"}, 2, 2, true},
		"a fixed minimum": {map[string]any{"minAvailable": int64(3)}, 2, 2, false},
		"a pod is lost":   {map[string]any{"maxUnavailable": int64(1)}, 2, 1, false},
		"a first install": {map[string]any{"maxUnavailable": int64(1)}, 0, 0, false},
	} {
		t.Run(name, func(t *testing.T) {
			track := func(status Status, expected, serving int64, previous *Scaling) *Scaling {
				return TrackScaling(&unstructured.Unstructured{Object: map[string]any{
					"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "spec": tc.spec,
					"status": map[string]any{"expectedPods": expected, "currentHealthy": serving},
				}}, Verdict{Status: status, Rule: RuleBuiltin}, previous, time.Unix(60, 0))
			}
			NewWithT(t).Expect(track(InProgress, 8, tc.serving, track(Current, tc.before, tc.before, nil)) != nil).To(Equal(tc.excused))
		})
	}
}
