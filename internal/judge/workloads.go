// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import (
	"time"

	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// Workloads are the Deployments, StatefulSets and DaemonSets that are owned by
// an object with no evidence of its own.
type Workloads struct {
	Owned []health.Object
	// ExcludedBy holds the selectors of spec.exclude that took others out.
	ExcludedBy SelectorSet
	// Written is the last time that the spec of one of them was written.
	Written time.Time
	// Denied says what may not be read. Unreadable is any other failure to read.
	Denied     string
	Unreadable *Problem
}

// withWorkloads judges an object by what it owns. Nothing in such an object says
// when its operator has acted on a new spec, so that is awaited for a while.
func (e *evaluation) withWorkloads(o *Object, v health.Verdict) health.Verdict {
	found, owner := o.Workloads, o.Seen.Points.Owner
	if found.Unreadable != nil {
		return unreadable(found.Unreadable)
	}
	if found.Denied != "" {
		e.notef("%s reports no health, and not all workloads that it may own were judged: %s", o.Kind, found.Denied)
	}
	v = health.ByWorkloads(v, found.Owned)
	if v.Status != health.Current {
		return v
	}
	grace := owner.Written.Add(time.Second + health.StaleFor)
	switch {
	case len(found.Owned) == 0 && owner.Expects && !owner.Edited && e.until(grace):
		return health.Verdict{Status: health.InProgress, Rule: health.RuleGeneric, Message: "it reports no health, and has no workloads yet"}
	case len(found.Owned) > 0 && owner.Edited && !found.Written.After(owner.Written) && e.until(grace):
		v.Status, v.Serving, v.Message = health.InProgress, true, "its spec changed, and its workloads may not have followed yet"
	}
	return v
}
