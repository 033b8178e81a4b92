// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// Ref identifies an object.
type Ref struct {
	schema.GroupVersionKind
	Namespace, Name string
}

// String returns Kind/namespace/name, without the parts that are empty.
func (r Ref) String() string {
	parts := slices.DeleteFunc([]string{r.Kind, r.Namespace, r.Name}, func(s string) bool { return s == "" })
	return Clean(strings.Join(parts, "/"))
}

// Object is an object and the verdict on it.
type Object struct {
	Ref
	Verdict
	Origin Origin
	// Created is the creation time in Unix seconds, or zero if the object was not seen.
	Created int64
}

// Origin says how an object came to be judged.
type Origin string

// The origins of an object.
const (
	OriginManifest Origin = "manifest"
	OriginHook     Origin = "hook"
	OriginInclude  Origin = "include"
)

// String leads with the object, then says what is wrong.
func (o Object) String() string {
	var state string
	switch o.Status {
	case Failed:
		state = "failed"
	case InProgress:
		state = "is in progress"
	case Terminating:
		return o.Ref.String() + " is being deleted"
	case NotFound:
		state = "is missing"
	case Current:
		state = "is healthy"
	default:
		state = "cannot be judged"
	}
	if o.Message == "" {
		return o.Ref.String() + " " + state
	}
	return o.Ref.String() + " " + state + ": " + o.Message
}

// Sum is the verdict on a set of objects. It does not depend on their order.
type Sum struct {
	v1alpha1.Summary
	Reason, Message string
	Kinds           []v1alpha1.KindSummary
	// Unhealthy is sorted worst first.
	Unhealthy []Object
}

// Healthy reports whether every object is Current.
func (s Sum) Healthy() bool { return s.Reason == v1alpha1.SucceededReason }

// OnlyInProgress reports whether InProgress is the worst status, and is present.
func (s Sum) OnlyInProgress() bool {
	return len(s.Unhealthy) > 0 && s.Unhealthy[0].Status == InProgress
}

// Add sums verdicts.
func Add(objects []Object) Sum {
	sum := Sum{Summary: v1alpha1.Summary{Total: len(objects)}}
	rows := map[schema.GroupVersionKind]*v1alpha1.KindSummary{}
	for _, o := range objects {
		row := rows[o.GroupVersionKind]
		if row == nil {
			row = &v1alpha1.KindSummary{APIVersion: Clean(o.GroupVersion().String()), Kind: Clean(o.Kind), Rule: o.Rule}
			rows[o.GroupVersionKind] = row
		}
		// Objects of one kind differ only between generic and exists.
		row.Rule = max(row.Rule, o.Rule)
		row.Total++
		if o.Status == Current {
			row.Current++
			sum.Current++
		} else {
			sum.Unhealthy = append(sum.Unhealthy, o)
		}
	}
	for _, row := range rows {
		if row.Kind != "" {
			sum.Kinds = append(sum.Kinds, *row)
		}
	}
	slices.SortFunc(sum.Kinds, func(a, b v1alpha1.KindSummary) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.APIVersion, b.APIVersion))
	})
	slices.SortFunc(sum.Unhealthy, WorstFirst)
	sum.Reason, sum.Message = sum.headline()
	return sum
}

func (s Sum) headline() (reason, message string) {
	switch {
	case s.Total == 0:
		return v1alpha1.SucceededReason, "The release has no objects to judge"
	case len(s.Unhealthy) == 0:
		return v1alpha1.SucceededReason, fmt.Sprintf("%d of %d objects are healthy", s.Current, s.Total)
	}
	worst := s.Unhealthy[0]
	reason = cmp.Or(worst.Reason, v1alpha1.HealthCheckFailedReason)
	if worst.Status == InProgress || worst.Status == Terminating {
		reason = v1alpha1.ProgressingReason
	}
	return reason, fmt.Sprintf("%s (%d of %d healthy)", worst, s.Current, s.Total)
}

// WorstFirst orders objects by how much they explain, then by name.
func WorstFirst(a, b Object) int {
	return cmp.Or(severity(b.Status)-severity(a.Status), cmp.Compare(b.Reason, a.Reason),
		cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Namespace, b.Namespace),
		cmp.Compare(a.Name, b.Name), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Version, b.Version),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Status, b.Status))
}

func severity(s Status) int {
	switch s {
	case Current:
		return 0
	case InProgress:
		return 1
	case Terminating:
		return 2
	case NotFound:
		return 3
	case Failed:
		return 5
	default:
		return 4
	}
}
