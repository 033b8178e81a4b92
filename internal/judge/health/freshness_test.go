// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// sighting is one state of an object. Times are in seconds, and Helm acts from 100 to 105.
type sighting struct {
	at, generation int
	spec           string
	specAt         int
	status         string
	statusAt       int
}

func TestFreshness(t *testing.T) {
	second := func(n int) time.Time { return time.Date(2026, 1, 1, 0, 0, n, 0, time.UTC) }
	installed, upgraded := sighting{50, 1, "a", 10, "up", 20}, sighting{102, 2, "b", 101, "up", 20}
	for name, row := range map[string]struct {
		seen []sighting
		// until is zero if the status is trusted.
		until int
	}{
		"never changed":                    {[]sighting{{102, 1, "a", 101, "up", 101}}, 0},
		"spec changed":                     {[]sighting{installed, upgraded}, 112},
		"seen again, unchanged":            {[]sighting{installed, upgraded, {108, 2, "b", 101, "up", 20}}, 112},
		"status changed since":             {[]sighting{installed, upgraded, {103, 2, "b", 101, "on", 101}}, 0},
		"both changed, the status later":   {[]sighting{installed, {104, 2, "b", 101, "on", 103}}, 0},
		"both changed, the status earlier": {[]sighting{installed, {104, 2, "b", 101, "on", 99}}, 114},
		"both changed in one second":       {[]sighting{installed, {104, 2, "b", 101, "on", 101}}, 114},
		"a removal left no time":           {[]sighting{installed, {102, 2, "", 10, "up", 20}, {103, 2, "", 10, "up", 20}}, 112},
		"the status moves the generation":  {[]sighting{{101, 2, "a", 101, "new", 101}, {102, 3, "a", 101, "up", 101}}, 0},
		"first seen stale":                 {[]sighting{{107, 2, "b", 101, "up", 20}}, 112},
		"first seen fresh":                 {[]sighting{{107, 2, "b", 101, "up", 103}}, 0},
		"changed before this revision":     {[]sighting{{107, 2, "b", 90, "up", 20}}, 0},
		"changed after this revision":      {[]sighting{installed, {200, 2, "b", 200, "up", 20}}, 0},
	} {
		// Some kinds keep their settings beside spec, or have none.
		for _, field := range []string{"spec", "settings"} {
			var f *Freshness
			for _, s := range row.seen {
				f = TrackFreshness(objectOf(t, "example.com/v1", "Thing", fmt.Sprintf(`
metadata: {generation: %[2]d, managedFields: [
  {time: %[3]q, fieldsV1: {"f:%[1]s": {"f:status": {}}}},
  {time: %[4]q, fieldsV1: {"f:status": {"f:spec": {}}}},
  {time: "2026-01-02T00:00:00Z", fieldsV1: {"f:metadata": {}}}]},
%[1]s: %[5]q, status: {phase: %[6]q}`, field, s.generation, second(s.specAt).Format(time.RFC3339), second(s.statusAt).Format(time.RFC3339), s.spec, s.status)),
					f, second(s.at))
			}
			var want time.Time
			if row.until != 0 {
				want = second(row.until)
			}
			NewWithT(t).Expect(f.StaleUntil(second(100), second(105))).To(BeTemporally("==", want), "%s, in %s", name, field)
		}
	}
}

func TestFreshnessNeedsNoTracking(t *testing.T) {
	for _, row := range [][2]string{
		{"example.com/v1", "spec: {}"},
		{"example.com/v1", "status: {observedGeneration: 1}"},
		{"example.com/v1", "status: {conditions: [{type: Ready, observedGeneration: 1}]}"},
		{"batch/v1", "status: {active: 1}"},
	} {
		g, f := NewWithT(t), TrackFreshness(objectOf(t, row[0], "Thing", row[1]), nil, time.Now())
		g.Expect(f).To(BeNil(), row[1])
		g.Expect(f.StaleUntil(time.Time{}, time.Time{})).To(BeZero())
	}
}
