// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestARuleThatHidesAFailureIsBlamed(t *testing.T) {
	const (
		failed = "status: {conditions: [{type: Ready, status: 'False', reason: Failed, message: disk full}]}"
		blame  = " does not see a failure that the built-in judge does: "
	)
	for name, tc := range map[string]struct{ source, apiVersion, kind, current, object, want string }{
		"a user's rule":     {RuleSpec, "example.com/v1", "DB", "false", failed, "the rule in spec.healthCheckExprs" + blame + "disk full"},
		"a shared rule":     {"ruleset/all", "example.com/v1", "DB", "false", failed, "the rule in the HealthRuleSet all" + blame + "disk full"},
		"an inherited rule": {RuleHelmRelease, "v1", "Pod", "false", "status: {phase: Failed}", "the rule in the HelmRelease's healthCheckExprs" + blame + "phase is Failed"},
		"a rule that waits for a field": {RuleSpec, "example.com/v1", "DB", "status.up", failed,
			"the rule in spec.healthCheckExprs" + blame + "disk full; the rule says: its operator has not reported status.up yet"},
		"an object that is only slow": {RuleSpec, "example.com/v1", "DB", "false", "status: {phase: Creating}", "phase is Creating"},
	} {
		rules := append(Rules{sourceOf(t, tc.source, expr{APIVersion: tc.apiVersion, Current: tc.current})}, builtin(t)...)
		NewWithT(t).Expect(verdictOn(t, rules, objectOf(t, tc.apiVersion, tc.kind, tc.object))).
			To(Equal(Verdict{Status: InProgress, Message: tc.want, Rule: tc.source}), name)
	}
}
