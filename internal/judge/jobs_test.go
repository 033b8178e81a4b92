// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import (
	"fmt"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"

	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

const (
	jobRunning   = "{active: 1}"
	jobFailed    = "{conditions: [{type: Failed, status: 'True', message: out of tries}]}"
	jobCompleted = "{succeeded: 1, conditions: [{type: Complete, status: 'True'}]}"
)

// job is the run of a Job with a TTL that a revision made.
func (r *rig) job(name string, version int, status string) *Object {
	return r.seen(fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: %s, uid: run%d, creationTimestamp: %q},
		spec: {ttlSecondsAfterFinished: 0}, status: %s}`, name, version, second(100*version+1).UTC().Format(time.RFC3339), status))
}

func asHook(o *Object, phase string) *Object {
	o.Origin, o.Hook = health.OriginHook, &helmrelease.Hook{Entry: o.Entry, Event: "post-upgrade", Phase: phase}
	return o
}

func withEvents(o *Object, version int, status health.Status) *Object {
	o.JobRuns = &JobRuns{Latest: &JobRun{UID: "told", LastEvent: second(100*version + 3), Status: status}}
	return o
}

func TestJobsThatVanish(t *testing.T) {
	table(t, map[string]func(*rig){
		"a hook's failure that was seen outranks Helm's word": func(r *rig) {
			r.upgrade(2)
			r.expect("Failed", asHook(r.job("migrate", 2, jobFailed), "Running"))
			r.settle(2)
			r.expect("Failed", gone(asHook(r.job("migrate", 2, jobFailed), "Succeeded")))
			r.restart()
			r.expect("Failed", gone(asHook(r.job("migrate", 2, jobFailed), "Succeeded")))
		},
		"so does the state in which a watch saw it go": func(r *rig) {
			o := asHook(r.job("migrate", 1, jobFailed), "Succeeded")
			o.Seen, o.Final = nil, o.Seen
			r.expect("Failed", o)
		},
		"an unseen failure is found in the Events": func(r *rig) {
			r.expect("Failed", withEvents(gone(asHook(r.job("migrate", 1, jobRunning), "Succeeded")), 1, health.Failed))
		},
		"an unseen success is too": func(r *rig) {
			r.expect("healthy", withEvents(gone(r.job("migrate", 1, jobRunning)), 1, health.Current))
		},
		"the Events of an earlier revision's run do not count": func(r *rig) {
			r.settle(2)
			r.expect("healthy noted", withEvents(gone(r.job("migrate", 2, jobRunning)), 1, health.Failed))
		},
		"with no evidence it passes, with a note": func(r *rig) {
			r.expect("healthy noted", gone(r.job("migrate", 1, jobRunning)))
		},
		"but not if Helm did not wait": func(r *rig) {
			r.Release.Spec.Install = &helmv2.Install{DisableWaitForJobs: true}
			r.expect("Unknown", gone(r.job("migrate", 1, jobRunning)))
		},
		"after a rollback, the rollback's wait counts": func(r *rig) {
			r.settle(3)
			r.Release.Spec.Rollback = &helmv2.Rollback{DisableWait: true}
			r.Release.Status.History[0].Action = helmv2.ReleaseActionRollback
			r.expect("Unknown", gone(r.job("migrate", 3, jobRunning)))
		},
		"a pass on the old revision does not erase a failure": func(r *rig) {
			r.expect("healthy", r.job("migrate", 1, jobCompleted))
			r.upgrade(2)
			r.expect("Failed", r.job("migrate", 2, jobFailed))
			r.settle(1)
			r.pass(gone(r.job("migrate", 1, jobCompleted)))
			r.settle(2)
			r.expect("Failed", gone(r.job("migrate", 2, jobFailed)))
		},
		"nor a success that Helm did not wait for": func(r *rig) {
			r.Release.Spec.Upgrade = &helmv2.Upgrade{DisableWaitForJobs: true}
			r.expect("healthy", r.job("migrate-1", 1, jobCompleted))
			r.upgrade(2)
			r.expect("healthy", r.job("migrate-2", 2, jobCompleted))
			r.settle(1)
			r.pass(gone(r.job("migrate-1", 1, jobCompleted)))
			r.settle(2)
			r.expect("healthy", gone(r.job("migrate-2", 2, jobCompleted)))
		},
		"a record that has only its message is understood": func(r *rig) {
			r.expect("InProgress", r.job("migrate", 1, jobRunning))
			stored := &r.report.Kept.Jobs[0]
			stored.Reason, stored.Message = "", "Helm did not wait for it"
			r.restart()
			r.expect("Unknown", gone(r.job("migrate", 1, jobRunning)))
		},
		"a new revision runs a failed Job again": func(r *rig) {
			r.expect("Failed", r.job("migrate", 1, jobFailed))
			r.upgrade(2)
			r.expect("healthy", r.job("migrate", 2, jobCompleted))
			r.settle(2)
			r.expect("healthy", gone(r.job("migrate", 2, jobCompleted)))
		},
	})
}
