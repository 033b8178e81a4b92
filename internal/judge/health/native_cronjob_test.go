// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestTheNextRunOfACronJob(t *testing.T) {
	for fields, want := range map[string]string{
		`spec: {schedule: "* * * * *"}`:                  "2026-01-01T00:01:00Z",
		`spec: {schedule: "0 3 * * *", timeZone: UTC}`:   "2026-01-01T03:00:00Z",
		`spec: {schedule: "0 3 * * *"}`:                  "2026-01-02T00:00:00Z",
		`spec: {schedule: "no schedule", timeZone: UTC}`: "0001-01-01T00:00:00Z",
		// Its last run shows the zone of its controller.
		`spec: {schedule: "0 3 * * *"}, status: {lastScheduleTime: "2026-01-05T01:00:00Z"}`: "2026-01-06T01:00:00Z",
	} {
		cron := objectOf(t, "batch/v1", "CronJob", `metadata: {creationTimestamp: "2026-01-01T00:00:00Z"}, `+fields)
		NewWithT(t).Expect(ScheduleOf(cron).Next.UTC().Format(time.RFC3339)).To(Equal(want), fields)
	}
}
