// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// stateOf is a verdict's status, and whether it serves or is stopped.
func stateOf(v Verdict) string {
	state := string(v.Status)
	if v.Serving {
		state += " serving"
	}
	if v.Stopped {
		state += " stopped"
	}
	return state
}

func TestWorkloadsThatServeOrStop(t *testing.T) {
	const serving, down = "InProgress serving", "InProgress"
	replicas := func(want, ready int) string {
		return observed(fmt.Sprint("replicas: ", want), fmt.Sprintf("replicas: %d, readyReplicas: %d", want, ready))
	}
	nodes := func(budget string, want, available int) string {
		return observed("updateStrategy: {rollingUpdate: {maxUnavailable: "+budget+"}}", fmt.Sprintf(
			"desiredNumberScheduled: %d, numberAvailable: %d", want, available))
	}
	edited := func(object string) string { return strings.Replace(object, "{generation: 2}", "{generation: 3}", 1) }
	for _, tc := range []struct{ kinds, object, want string }{
		{"Deployment StatefulSet ReplicaSet", replicas(3, 2), serving},
		{"Deployment StatefulSet ReplicaSet", replicas(2, 1), serving},
		{"Deployment StatefulSet ReplicaSet", replicas(3, 1), down},
		{"Deployment StatefulSet ReplicaSet", replicas(1, 0), down},
		{"Deployment StatefulSet ReplicaSet", edited(replicas(3, 3)), serving},
		{"Deployment StatefulSet ReplicaSet", edited(replicas(3, 1)), down},
		{"StatefulSet ReplicaSet", replicas(0, 0), "Current stopped"},
		{"Deployment", observed("replicas: 0", conditionsOf("Available=True Progressing=True/NewReplicaSetAvailable")), "Current stopped"},
		{"Deployment", observed("replicas: 2", "readyReplicas: 2, "+conditionsOf("Progressing=False/ProgressDeadlineExceeded")), "Failed"},
		{"DaemonSet", nodes("1", 4, 3), serving},
		{"DaemonSet", edited(nodes("1", 4, 4)), serving},
		{"DaemonSet", nodes("1", 4, 2), down},
		{"DaemonSet", nodes("1", 1, 0), down},
		{"DaemonSet", nodes("1", 30, 27), serving},
		{"DaemonSet", nodes("1", 30, 26), down},
		{"DaemonSet", nodes("30%", 4, 2), serving},
		{"DaemonSet", nodes("100%", 4, 0), down},
		{"DaemonSet", observed("updateStrategy: {type: OnDelete}", "desiredNumberScheduled: 3, numberAvailable: 2"), serving},
	} {
		for kind := range strings.FieldsSeq(tc.kinds) {
			NewWithT(t).Expect(stateOf(verdictOn(t, nil, objectOf(t, "apps/v1", kind, tc.object)))).To(Equal(tc.want), "%s %s", kind, tc.object)
		}
	}
}

func TestCronJobDuringARun(t *testing.T) {
	// It was made at 00:30, and runs on the hour.
	cronJob := func(spec, edited, succeeded, scheduled string, active int) string {
		at := func(clock string) string { return "'2026-01-01T" + clock + ":00Z'" }
		return fmt.Sprintf("metadata: {creationTimestamp: %s, managedFields: [{time: %s, fieldsV1: {'f:spec': {}}}]}, spec: {%s}, "+
			"status: {lastSuccessfulTime: %s, lastScheduleTime: %s, active: [%s]}",
			at("00:30"), at(edited), spec, at(succeeded), at(scheduled), strings.Repeat("{name: a},", active))
	}
	const hourly, never, failed = "schedule: '0 * * * *'", "", "its last run did not succeed"
	checkRows(t, "batch/v1 CronJob", []row{
		{"the first run", Current, "", cronJob(hourly, "00:30", never, "01:00", 1)},
		{"the first run failed", Failed, failed, cronJob(hourly, "00:30", never, "01:00", 0)},
		{"the run after a failed first", Failed, failed, cronJob(hourly, "00:30", never, "02:00", 1)},
		{"an ordinary run", Current, "", cronJob(hourly, "00:30", "04:05", "05:00", 1)},
		{"the run after a failure", Failed, failed, cronJob(hourly, "00:30", "03:05", "05:00", 1)},
		{"slow runs that overlap", Current, "", cronJob(hourly, "00:30", "03:30", "05:00", 2)},
		{"the first run after it was resumed", Current, "", cronJob(hourly, "04:30", "01:05", "05:00", 1)},
		{"in its own time zone", Failed, failed, cronJob("schedule: '30 * * * *', timeZone: Asia/Kolkata", "00:30", "03:05", "05:00", 1)},
		{"in its controller's time zone", Current, "", cronJob("schedule: '30 * * * *'", "00:30", "03:05", "05:00", 1)},
		{"a schedule that does not parse", Current, "", cronJob("schedule: 'TZ=UTC'", "00:30", "03:05", "05:00", 1)},
		{"suspended", Current, "stopped: suspended", cronJob(hourly+", suspend: true", "00:30", never, "05:00", 0)},
	})
}
