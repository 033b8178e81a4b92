// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"fmt"
	"slices"
	"strings"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/assess"
	"github.com/fluxaddons/helm-health-controller/internal/gate"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
)

const maxUnhealthy = 50

// situation is everything that a status is computed from.
type situation struct {
	hrh *v1alpha1.HelmReleaseHealth
	// hr is nil if the release does not exist.
	hr *helmv2.HelmRelease
	// found is nil while judging is suspended, under way or impossible.
	found *finding
	// invalid is a fault that only an edit of the spec can mend.
	invalid *assess.Problem
	// blocked closes the gate whatever its policy.
	blocked *assess.Problem
	now     time.Time
}

// outcome is the status to publish.
type outcome struct {
	v1alpha1.HelmReleaseHealthStatus
	// provisional marks the last verdict, kept while a new one is being reached.
	// It may keep a seal, and must not make one.
	provisional bool
	next        time.Time
}

func (o outcome) open() bool { return isOpen(o.Conditions) }

func isOpen(conditions []metav1.Condition) bool {
	return apimeta.IsStatusConditionTrue(conditions, v1alpha1.ReadyCondition)
}

func (s situation) outcome() outcome {
	switch {
	case s.hrh.Spec.Suspend:
		return s.suspended()
	case s.found == nil && s.hr != nil && s.invalid == nil:
		return s.pending()
	}
	return s.judged()
}

// lapsed says why the last verdict cannot keep the gate open, or returns nil.
func (s situation) lapsed() *assess.Problem {
	if s.hr == nil {
		return &assess.Problem{
			Reason:  v1alpha1.ReleaseNotFoundReason,
			Message: fmt.Sprintf("HelmRelease %s/%s does not exist", s.hrh.Namespace, s.hrh.Spec.HelmReleaseRef.Name),
		}
	}
	why := inventory.Unsettled(s.hr)
	if why == "" && !sameRevision(s.hrh.Status.Release, inventory.Revision(s.hr)) {
		why = fmt.Sprintf("Revision %d of HelmRelease %s has not been judged", inventory.Latest(s.hr).Version, s.hr.Name)
	}
	if why == "" {
		return s.blocked
	}
	return &assess.Problem{Reason: v1alpha1.ReleaseNotReadyReason, Message: why}
}

func sameRevision(a, b *v1alpha1.ReleaseRevision) bool {
	return a != nil && b != nil && a.Digest == b.Digest && a.Version == b.Version
}

// pending keeps the last status, so that a restart writes nothing, but closes
// the gate at once if the release has moved on.
func (s situation) pending() outcome {
	o := outcome{HelmReleaseHealthStatus: *s.hrh.Status.DeepCopy(), provisional: true}
	if lapsed := s.lapsed(); lapsed != nil && o.open() {
		s.setReady(&o, false, lapsed.Reason, lapsed.Message, false)
	}
	return o
}

func (s situation) suspended() outcome {
	o := outcome{HelmReleaseHealthStatus: *s.hrh.Status.DeepCopy()}
	switch lapsed := s.lapsed(); {
	case o.Release == nil:
		s.setReady(&o, false, v1alpha1.SuspendedReason, "Judging is suspended, and no revision has been judged", false)
	case lapsed != nil:
		s.setReady(&o, false, lapsed.Reason, lapsed.Message+"; judging is suspended", false)
	}
	s.acknowledge(&o)
	return o
}

func (s situation) judged() outcome {
	previous := s.hrh.Status
	o := outcome{HelmReleaseHealthStatus: v1alpha1.HelmReleaseHealthStatus{
		ReconcileRequestStatus: previous.ReconcileRequestStatus, Conditions: slices.Clone(previous.Conditions), Jobs: previous.Jobs,
	}}
	facts := gate.Facts{Spec: &s.hrh.Spec, Now: s.now}
	known, unsettled := s.describe(&o, &facts)
	if sameRevision(previous.Release, o.Release) {
		facts.State, facts.WasOpen = previous.Gate, isOpen(previous.Conditions)
	}
	facts.Settled = unsettled == nil && s.blocked == nil
	decision := gate.Decide(facts)
	o.Gate, o.next = decision.State, decision.Next

	healthy := metav1.ConditionUnknown
	if decision.Health.Reason == v1alpha1.SucceededReason {
		healthy = metav1.ConditionTrue
	} else if known {
		healthy = metav1.ConditionFalse
	}
	s.set(&o, v1alpha1.HealthyCondition, healthy, decision.Health.Reason, decision.Health.Message)

	switch {
	case decision.Open:
		s.setReady(&o, true, decision.Reason, decision.Message, false)
	case s.invalid != nil:
		s.setReady(&o, false, s.invalid.Reason, s.invalid.Message, true)
	case s.blocked != nil:
		s.setReady(&o, false, s.blocked.Reason, s.blocked.Message, false)
	case unsettled != nil:
		s.setReady(&o, false, unsettled.Reason, unsettled.Message, false)
	default:
		s.setReady(&o, false, decision.Reason, decision.Message, false)
	}
	s.acknowledge(&o)
	return o
}

// describe fills in what was found. known says that the objects were seen.
func (s situation) describe(o *outcome, facts *gate.Facts) (known bool, unsettled *assess.Problem) {
	if s.hr == nil {
		unsettled = s.lapsed()
		facts.Health = gate.Health{Reason: unsettled.Reason, Message: unsettled.Message}
		return false, unsettled
	}
	if why := inventory.Unsettled(s.hr); why != "" {
		unsettled = &assess.Problem{Reason: v1alpha1.ReleaseNotReadyReason, Message: why}
	}
	problem := s.invalid
	if o.Release = inventory.Revision(s.hr); s.found != nil {
		o.Release, o.Jobs, problem = s.found.Revision, s.found.Jobs, s.found.Problem
	}
	if problem != nil {
		facts.Health = gate.Health{Reason: problem.Reason, Message: problem.Message}
		return false, unsettled
	}

	sum := s.found.Sum
	o.Summary, o.Kinds, o.Unhealthy = &sum.Summary, sum.Kinds, s.unhealthy(o.Release, sum.Unhealthy)
	parts := append([]string{sum.Message}, s.found.Notes...)
	if s.hr.Spec.Suspend {
		parts = append(parts, "the HelmRelease is suspended")
	}
	facts.Health = gate.Health{Reason: sum.Reason, Message: strings.Join(parts, "; "), Tolerable: sum.OnlyInProgress()}
	switch {
	case unsettled == nil:
	case s.found.Deadlock != "":
		unsettled.Message = s.found.Deadlock + "; " + unsettled.Message
	case !sum.Healthy():
		unsettled.Message = sum.Message + "; " + unsettled.Message
	}
	return true, unsettled
}

func (s situation) unhealthy(revision *v1alpha1.ReleaseRevision, objects []health.Object) []v1alpha1.UnhealthyObject {
	previous := s.hrh.Status
	// The version alone decides, since a revision gets its digest only at the end.
	if previous.Release == nil || revision == nil || previous.Release.Version != revision.Version {
		previous.Unhealthy = nil
	}
	var list []v1alpha1.UnhealthyObject
	for _, o := range objects {
		entry := v1alpha1.UnhealthyObject{
			APIVersion: health.Clean(o.GroupVersion().String()), Kind: health.Clean(o.Kind), Namespace: o.Namespace,
			Name: health.Clean(o.Name), Status: string(o.Status), Message: o.Message, Since: metav1.NewTime(s.now).Rfc3339Copy(),
		}
		for _, old := range previous.Unhealthy {
			if old.APIVersion == entry.APIVersion && old.Kind == entry.Kind && old.Namespace == entry.Namespace &&
				old.Name == entry.Name && old.Status == entry.Status {
				entry.Since = old.Since
			}
		}
		list = append(list, entry)
	}
	return list
}
