// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import "github.com/fluxaddons/helm-health-controller/internal/judge/health"

// Lateness says whether a CronJob keeps its schedule.
type Lateness uint8

// The ways to be late.
const (
	OnTime Lateness = iota
	// NotStarted is a run that has had no ready Pod for a while.
	NotStarted
	// Missed is a run that was due, and has no Job.
	Missed
)

// withLateness needs a cause before it blames a run, which may only be pulling a large image.
func (e *evaluation) withLateness(o *Object, v health.Verdict) health.Verdict {
	switch {
	case o.Seen.Points.Schedule.Job != "" && o.Tree != nil && o.Tree.Deepest(e.now).weight >= complains:
		v.Status, v.Message = health.InProgress, "its run cannot start"
	case o.Late == Missed && o.Seen.Points.Schedule.Job != "":
		v.Status, v.Message = health.InProgress, "it has missed a run, since the last one has not ended"
	case o.Late == Missed:
		v.Status, v.Message = health.InProgress, "it has missed a run"
	}
	return v
}
