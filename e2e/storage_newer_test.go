// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"testing/fstest"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// helmByHand runs Helm on a release of the scenario, as an engineer would.
func helmByHand(s *harness.Scenario, args ...string) {
	s.T.Helper()
	cmd := exec.CommandContext(s.T.Context(), harness.NeedTool(s.T, "helm"), append(args, "--kubeconfig", s.Env.Kubeconfig, "--namespace", s.Namespace)...)
	cmd.Env = []string{"HOME=" + s.T.TempDir()}
	output, err := cmd.CombinedOutput()
	s.Expect(err).NotTo(HaveOccurred(), "%s", output)
}

func TestHelmByHandVoidsTheSeal(t *testing.T) {
	t.Parallel()
	chart := t.TempDir()
	// The objects stay as they are, so only Helm's storage shows the action.
	harness.Must(t, os.CopyFS(chart, fstest.MapFS{
		"Chart.yaml":               {Data: []byte("{apiVersion: v2, name: app, version: 1.0.0}")},
		"templates/configmap.yaml": {Data: []byte(harness.AppChart("app", "1.0.0").Files["templates/configmap.yaml"])},
	}))
	for action, args := range map[string][]string{"upgrade": {"app", chart}, "rollback": {"app", "1"}} {
		t.Run(action, func(t *testing.T) {
			t.Parallel()
			s := env.Scenario(t)
			s.Publish(harness.AppChart("app", "1.0.0"))
			s.Release("app", harness.DisableWait)
			s.Health("app", "interval: 2s")
			s.ExpectInstalled("app")
			s.ForceUpgrade("app")
			s.ExpectRelease("app", harness.BeReady(), harness.HaveRevision(2))
			s.ExpectHealth("app", harness.BeReady(), HaveField("Status.Release.Version", 2))
			s.ExpectRelease("app", harness.HaveSealAnnotation("app"))

			helmByHand(s, append([]string{action}, args...)...)
			s.ExpectClosed("app", v1alpha1.ReleaseNotReadyReason)
			s.Reconcile(s.HealthRef("app"))
			s.Expect(s.GetRelease("app")()).NotTo(harness.HaveSealAnnotation("app"))

			// Flux alone would let a dependant go.
			s.Patch(s.HealthRef("app"), "spec: {gate: {policy: Open}}")
			s.ExpectOpen("app")
			s.Patch(s.HealthRef("app"), "spec: {gate: {policy: Continuous}}")
			s.ExpectClosed("app", v1alpha1.ReleaseNotReadyReason)

			// Flux takes the release back with an upgrade of its own.
			s.Reconcile(s.ReleaseRef("app"))
			s.Expect(s.ExpectOpen("app").Status.Release.Version).To(Equal(4))
		})
	}
}

func TestASuspendedReleaseThatWasRolledBackByHandIsJudged(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	manager := s.OwnManager(harness.ManagerOptions{})
	installHealthyDatabase(s, "db", harness.DisableWait)
	s.Publish(harness.AppChart("db", "2.0.0"))
	s.ExpectHealth("db", harness.BeReady(), HaveField("Status.Release.Version", 2))
	suspendRelease(s, "db")

	// Flux's inventory has the ConfigMap of revision 2, and the rollback brings the Database back.
	helmByHand(s, "rollback", "db", "1")
	s.SetStatus(s.Database("db"), diskFull)
	failed := s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full", "(0 of 1 healthy)")
	s.Expect(failed.Status.Release).To(And(HaveField("Version", 3), HaveField("ChartVersion", "1.0.0")))
	s.Eventually(gateEvents(s, helmv2.HelmReleaseKind, "db")).Should(ContainElement("Warning HealthCheckFailed"))

	s.SetStatus(s.Database("db"), running)
	s.ExpectOpen("db")
	states := s.RecordHealth("db")
	s.Must(manager.Kill())
	s.Must(manager.Start())
	s.Reconcile(s.HealthRef("db"))
	s.Expect(states()).To(HaveEach(harness.BeReady()))
	u := cliAs(s, env.Config)
	s.Expect(u.run(0, "explain db")).To(cliLines(`revision 3`, `^Gate .*open`))
	u.run(0, "wait db --timeout=30s")

	s.Patch(s.ReleaseRef("db"), "spec: {suspend: false}")
	s.ExpectHealth("db", harness.BeReady(), HaveField("Status.Release.Version", 4))
}

// A manager that was paused catches up on each watch in its own time. Here the objects' comes first.
func TestPrunedRecordsHideNoUpgrade(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	proxy := s.Proxy(env.ConfigFor(harness.ManagerUser))
	s.OwnManager(harness.ManagerOptions{Config: proxy.Config})
	delay := func(delay time.Duration) {
		proxy.DelayWatches("helmreleases", delay)
		proxy.DelayWatches("secrets", delay)
	}
	installDatabase(s, "db", harness.DisableWait, "maxHistory: 1")
	s.Observe(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
	states := s.RecordHealth("db")

	delay(time.Hour)
	for revision := 2; revision <= 4; revision++ {
		s.Publish(harness.DatabaseChart("db", fmt.Sprintf("%d.0.0", revision)))
		s.ExpectRelease("db", harness.BeReady(), harness.HaveRevision(revision))
	}
	s.Expect(s.Exists(s.Object("v1", "Secret", "sh.helm.release.v1.db.v2"))()).To(BeFalse())
	s.Observe(s.Database("db"), running)
	s.Consistently(s.GetHealth("db")).ShouldNot(harness.BeReady())

	delay(0)
	s.ExpectHealth("db", harness.BeReady(), HaveField("Status.Release.Version", 4))
	s.ExpectOpen("db")
	s.Expect(states()).NotTo(ContainElement(And(harness.BeReady(), HaveField("Status.Release.Version", Not(Equal(4))))))
}
