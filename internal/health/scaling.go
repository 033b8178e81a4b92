// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// ScalingFor is how long a healthy Deployment may take to scale.
const ScalingFor = 5 * time.Minute

// Scaling follows a Deployment that was healthy. When only its replica count
// changes, it is first unobserved and then often not Available, although it
// serves as much as before. One state alone cannot show that.
type Scaling struct {
	spec                uint64
	replicas, available int64
	// Since is when it was scaled, and zero while it is Current.
	Since time.Time
}

// TrackScaling returns nil unless the object is a Deployment that is Current,
// or that was, and has since only been scaled and has lost no replica it needs.
func TrackScaling(u *unstructured.Unstructured, v Verdict, previous *Scaling, now time.Time) *Scaling {
	if u.GroupVersionKind().GroupKind().String() != "Deployment.apps" || v.Rule != RuleBuiltin {
		return nil
	}
	obj := fields(u.Object)
	spec := maps.Clone(obj.object("spec"))
	delete(spec, "replicas")
	s := &Scaling{spec: fingerprint(spec), replicas: obj.numberOr(1, "spec", "replicas"), available: obj.number("status", "availableReplicas")}
	switch {
	case v.Status == Current && previous != nil && previous.spec == s.spec && s.available < s.replicas && s.replicas != previous.replicas:
		// Available can lag behind the new count.
		return previous
	case v.Status == Current:
		return s
	case v.Status != InProgress || previous == nil || previous.spec != s.spec || s.replicas == previous.replicas ||
		s.available < min(previous.available, s.replicas):
		return nil
	}
	scaled := *previous
	if scaled.Since.IsZero() {
		scaled.Since = now
	}
	return &scaled
}
