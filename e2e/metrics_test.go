// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestMetricsFollowAGateAndGoWithIt(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	scrape := func() (string, error) { return env.Manager.Scrape(t.Context()) }
	series := func(name, labels string, value int) OmegaMatcher {
		return ContainSubstring(fmt.Sprintf("helm_health_%s{name=\"db\",namespace=%q%s} %d\n", name, s.Namespace, labels, value))
	}
	s.Health("db", harness.DatabaseRule, "gate: {policy: Latched}")
	s.Publish(harness.DatabaseChart("db", "1.0.0"))
	s.Release("db", harness.DisableWait)
	s.Eventually(scrape).Should(And(series("gate_open", "", 0), series("objects", `,status="InProgress"`, 1)))

	s.SetStatus(s.Database("db"), running)
	s.Eventually(scrape).Should(And(series("gate_open", "", 1), series("healthy", "", 1), series("objects", `,status="Current"`, 1),
		MatchRegexp(`helm_health_time_to_healthy_seconds_count [1-9]`), MatchRegexp(`helm_health_watches [1-9]`),
		MatchRegexp(`helm_health_evaluation_duration_seconds_count{rule="spec"} [1-9]`)))

	s.SetStatus(s.Database("db"), diskFull)
	s.Eventually(scrape).Should(And(series("gate_open", "", 1), series("healthy", "", 0),
		series("objects", `,status="Current"`, 0), series("objects", `,status="Failed"`, 1),
		ContainSubstring(`helm_health_gate_info{healthy_reason="HealthCheckFailed",name="db",namespace=%q,reason="Latched",release="db",suspended="false"} 1`, s.Namespace)))

	s.Delete(s.HealthRef("db"))
	s.Eventually(scrape).ShouldNot(ContainSubstring(s.Namespace))
}
