// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import (
	"fmt"
	"testing"
	"time"
)

func TestGuesses(t *testing.T) {
	for name, tc := range map[string]struct{ spec, metadata, status, later string }{
		"a guess expires":            {"", "", "{phase: Zorp}", "healthy warned"},
		"not under Strict":           {"gate: {policy: Strict}", "", "{phase: Zorp}", "InProgress"},
		"nor without a deadline":     {"progressDeadline: 0s", "", "{phase: Zorp}", "InProgress"},
		"nor before half of a later": {"progressDeadline: 11m", "", "{phase: Zorp}", "InProgress"},
		"nor if it is required":      {"", "annotations: {health.fluxaddons.io/check: require}", "{phase: Zorp}", "InProgress"},
		"no status is evidence":      {"", "", "null", "InProgress"},
		"and so is Ready=False":      {"", "", "{conditions: [{type: Ready, status: 'False'}]}", "InProgress"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, tc.spec)
			text := fmt.Sprintf("{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, creationTimestamp: %q, %s}, status: %s}",
				r.now.UTC().Format(time.RFC3339), tc.metadata, tc.status)
			r.expect("InProgress", r.seen(text))
			r.wait(5 * time.Minute)
			r.restart()
			r.expect(tc.later, r.seen(text))
		})
	}
}
