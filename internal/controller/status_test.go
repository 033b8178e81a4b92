// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/assess"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

func settledRelease(digest string) *helmv2.HelmRelease {
	return &helmv2.HelmRelease{
		ObjectMeta: metav1.ObjectMeta{Name: "db", Generation: 1},
		Status: helmv2.HelmReleaseStatus{
			ObservedGeneration: 1,
			Conditions:         []metav1.Condition{{Type: "Ready", Status: metav1.ConditionTrue}},
			History:            helmv2.Snapshots{{Name: "db", Version: 1, Status: "deployed", Digest: digest}},
		},
	}
}

func findingOf(hr *helmv2.HelmRelease, status health.Status, message string) *finding {
	database := health.Object{
		Ref:     health.Ref{GroupVersionKind: schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Database"}, Namespace: "data", Name: "db"},
		Verdict: health.Verdict{Status: status, Message: message, Rule: health.RuleSpec},
	}
	return &finding{Report: &assess.Report{Revision: inventory.Revision(hr), Sum: health.Add([]health.Object{database})}}
}

// openGate returns a situation whose last outcome was an open gate on the digest "a".
func openGate(policy v1alpha1.GatePolicy) situation {
	s := situation{hrh: &v1alpha1.HelmReleaseHealth{}, hr: settledRelease("a"), now: time.Unix(1000, 0)}
	s.hrh.Generation, s.hrh.Spec.Gate.Policy = 1, policy
	s.found = findingOf(s.hr, health.Current, "")
	return s.next()
}

// next stores the outcome, and lets a minute pass.
func (s situation) next() situation {
	status := s.outcome().HelmReleaseHealthStatus
	s.hrh = s.hrh.DeepCopy()
	s.hrh.Status, s.now = status, s.now.Add(time.Minute)
	return s
}

func conditionsOf(o outcome) (all []string) {
	for _, c := range o.Conditions {
		all = append(all, c.Type+"="+string(c.Status)+":"+c.Reason)
	}
	return all
}

func TestOutcome(t *testing.T) {
	const healthy, notReady = "Healthy=True:Succeeded", "Ready=False:ReleaseNotReady"
	open, waiting := []string{"Ready=True:Succeeded", healthy}, []string{"Reconciling=True:ReleaseNotReady", notReady, healthy}
	failed := []string{"Ready=False:HealthCheckFailed", "Healthy=False:HealthCheckFailed"}
	fail := func(s *situation) { s.found = findingOf(s.hr, health.Failed, "disk full") }
	unsettle := func(s *situation) { s.hr.Status.Conditions[0].Status = metav1.ConditionUnknown }
	upgrade := func(s *situation) { s.hr = settledRelease("b") }
	unjudged := func(s *situation) { s.found = nil }
	suspend := func(s *situation) { s.hrh.Spec.Suspend, s.found = true, nil }
	badRule := func(s *situation) {
		s.found, s.invalid = nil, &assess.Problem{Reason: v1alpha1.InvalidCELExpressionReason}
	}
	type steps = []func(*situation)

	for name, tc := range map[string]struct {
		policy v1alpha1.GatePolicy
		steps  steps
		want   []string
	}{
		"a failure is not Stalled":                    {steps: steps{fail}, want: failed},
		"a restart keeps the gate open":               {steps: steps{unjudged}, want: open},
		"an unjudged revision closes it at once":      {steps: steps{unjudged, upgrade}, want: waiting},
		"so does a Helm action":                       {steps: steps{unjudged, unsettle}, want: waiting},
		"suspension keeps it open":                    {steps: steps{suspend}, want: open},
		"but not for a new revision":                  {steps: steps{suspend, upgrade}, want: []string{notReady, healthy}},
		"a latch holds through a failure":             {v1alpha1.PolicyLatched, steps{fail}, []string{"Ready=True:Latched", failed[1]}},
		"a latch does not carry over to a new digest": {v1alpha1.PolicyLatched, steps{upgrade, fail}, failed},
		"an override needs a settled release":         {v1alpha1.PolicyOpen, steps{unsettle}, waiting},
		"an override ignores a bad rule": {
			v1alpha1.PolicyOpen, steps{badRule}, []string{"Ready=True:Overridden", "Healthy=Unknown:InvalidCELExpression"},
		},
		"a bad rule stalls": {steps: steps{badRule}, want: []string{
			"Stalled=True:InvalidCELExpression", "Ready=False:InvalidCELExpression", "Healthy=Unknown:InvalidCELExpression",
		}},
		"a newer record in storage outranks an override": {v1alpha1.PolicyOpen, steps{func(s *situation) {
			s.blocked = &assess.Problem{Reason: v1alpha1.ReleaseNotReadyReason}
		}}, waiting},
		"a deleted release": {
			steps: steps{unjudged, func(s *situation) { s.hr = nil }},
			want:  []string{"Ready=False:ReleaseNotFound", "Healthy=Unknown:ReleaseNotFound"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			s := openGate(tc.policy)
			for _, step := range tc.steps {
				step(&s)
			}
			o := s.outcome()
			g.Expect(conditionsOf(o)).To(Equal(tc.want))
			g.Expect(s.next().outcome().HelmReleaseHealthStatus).To(Equal(o.HelmReleaseHealthStatus), "the same state should give the same status")
		})
	}
}

func TestOnlyAFindingMayMakeASeal(t *testing.T) {
	g := NewWithT(t)
	s := openGate("")
	g.Expect(s.outcome().provisional).To(BeFalse())
	s.found = nil
	g.Expect(s.outcome().provisional).To(BeTrue())
}

func TestTimesMoveWithTheStatusAndNotTheMessage(t *testing.T) {
	g := NewWithT(t)
	s := openGate("")
	s.found = findingOf(s.hr, health.Failed, "disk full")
	failedAt := s.now

	s = s.next()
	s.found = findingOf(s.hr, health.Failed, "disk still full")
	o := s.outcome()
	g.Expect(o.Conditions[0].Message).To(Equal("Database/data/db failed: disk still full (0 of 1 healthy)"))
	g.Expect(o.Conditions[0].LastTransitionTime.Time).To(BeTemporally("==", failedAt))
	g.Expect(o.Unhealthy[0].Since.Time).To(BeTemporally("==", failedAt))

	s.found = findingOf(s.hr, health.InProgress, "restarting")
	g.Expect(s.outcome().Unhealthy[0].Since.Time).To(BeTemporally("==", s.now))
}
