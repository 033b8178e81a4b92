// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// ScalingFor is how long a healthy workload may take to scale.
const ScalingFor = 5 * time.Minute

// Scaling follows a workload, or its disruption budget, that was healthy. When
// only its replica count changes, it is first unobserved and then short of
// replicas, although it serves as much as before. One state alone cannot show that.
type Scaling struct {
	spec              uint64
	replicas, serving int64
	// scaled holds from a change of the count until it is Current with all replicas.
	scaled bool
	// Since is when scaling made it InProgress, and zero while it is Current.
	Since time.Time
}

// TrackScaling returns nil unless the object is a workload that is Current, or
// that was, and has since only been scaled and has lost no replica it needs.
func TrackScaling(u *unstructured.Unstructured, v Verdict, previous *Scaling, now time.Time) *Scaling {
	replicas, serving, scales := scaleOf(u)
	if !scales || v.Rule != RuleBuiltin {
		return nil
	}
	spec := maps.Clone(fields(u.Object).object("spec"))
	delete(spec, "replicas")
	s := &Scaling{spec: fingerprint(spec), replicas: replicas, serving: serving}
	s.scaled = previous != nil && previous.spec == s.spec && (previous.scaled || previous.replicas != s.replicas)
	switch {
	case v.Status == Current:
		// Available can lag behind the new count.
		s.scaled = s.scaled && s.serving < s.replicas
	case v.Status == InProgress && s.scaled && s.serving >= min(previous.serving, s.replicas):
		s.Since = cmp.Or(previous.Since, now)
	default:
		return nil
	}
	return s
}

// scaleOf returns how many replicas an object wants, and how many serve.
func scaleOf(u *unstructured.Unstructured) (replicas, serving int64, scales bool) {
	obj := fields(u.Object)
	switch u.GroupVersionKind().GroupKind().String() {
	case "Deployment.apps":
		return obj.numberOr(1, "spec", "replicas"), obj.number("status", "availableReplicas"), true
	case "StatefulSet.apps":
		return obj.numberOr(1, "spec", "replicas"), obj.number("status", "readyReplicas"), true
	case "PodDisruptionBudget.policy":
		// Only a relative budget grows with its workloads, and expects their replica count.
		relative := obj.get("spec", "maxUnavailable") != nil || obj.text("spec", "minAvailable") != ""
		// One with no healthy pod is met only because its workload is new.
		serving = obj.number("status", "currentHealthy")
		return obj.number("status", "expectedPods"), serving, relative && serving > 0
	}
	return 0, 0, false
}
