// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestCLIWait(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	u := cliAs(s, env.Config)
	manager := s.OwnManager(harness.ManagerOptions{})
	installHealthyDatabase(s, "cache")
	installDatabase(s, "db")
	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason)

	s.Expect(u.run(1, "wait cache db --timeout 300ms")).To(cliLines(`✔ cache is ready`, `✗ db is not ready`, `Database/\S+/db +Failed for \S+ +disk full`))
	waiting := u.start("wait cache db")
	s.Eventually(waiting.stderr.String).Should(ContainSubstring("disk full"))
	s.SetStatus(s.Database("db"), running)
	s.Expect(waiting.exits(0)).To(ContainSubstring("db is ready at revision 1"))
	s.Expect(u.run(1, "wait db --timeout 0 --chart-version 2.0.0")).To(ContainSubstring("chart version 1.0.0, not 2.0.0"))

	// With the controller down, the old verdict stays Ready beside a new revision.
	s.Must(manager.Stop())
	s.Publish(harness.DatabaseChart("db", "2.0.0"))
	s.ExpectRelease("db", harness.HaveRevision(2), harness.BeReady())
	s.ExpectHealth("db", harness.BeReady())
	s.Expect(u.run(1, "wait --all --timeout 0")).To(ContainSubstring("db is not ready: the verdict is on an older revision"))
	s.Expect(u.run(1, "reconcile cache --timeout 0")).To(ContainSubstring("the controller has not answered"))
	waiting = u.start("wait db --chart-version 2.0.0 -o yaml")
	s.Must(manager.Start())
	s.Expect(waiting.exits(0)).To(cliLines(`ready: true`, `version: 2`))

	waiting = u.start("wait later --allow-missing")
	s.Eventually(waiting.stderr.String).Should(ContainSubstring("no HelmReleaseHealth"))
	s.Health("later", "helmReleaseRef: {name: db}", "healthCheckExprs: [{apiVersion: a.io/v1, current: 'has(status)'}]")
	waiting.exits(1)
	s.Expect(waiting.stderr.String()).To(ContainSubstring("stalled"))
}

func TestCLICreateAndLint(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	u := cliAs(s, env.Config)
	s.Publish(harness.DatabaseChart("db", "1.0.0"))
	s.Release("db")
	s.ExpectInstalled("db")
	s.SetStatus(s.Database("db"), diskFull)
	u.refuses("wait db", "'flux-health create db' makes one")

	rules := u.file(harness.DatabaseRule)
	_, snippet, _ := strings.Cut(u.run(0, "create db --policy latched --interval 1m --rules "+rules), "\n")
	s.Expect(s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full").Spec.Gate.Policy).To(Equal(v1alpha1.PolicyLatched))
	u.refuses("create db", "already exists")

	// What was printed is pasted as it is.
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app", snippet)
	s.ExpectHeld("app")
	s.SetStatus(s.Database("db"), running)
	s.ExpectInstalled("app")

	exported := u.run(0, "create second --release db --mirror --export --rules "+rules)
	s.Apply(exported)
	s.ExpectRelease("second-health", harness.BeReady())
	s.Expect(u.run(0, "explain second-health")).To(cliLines(`^HelmRelease \S+/db,`, `HelmReleaseHealth second`))

	s.Expect(u.run(0, "lint --strict -f "+u.file(exported))).To(Equal("✔ 0 errors and 0 warnings in 1 object\n"))
	broken := u.file(strings.Replace(exported, "current: ", "current: has(status) && ", 1))
	s.Expect(u.run(1, "lint -f "+broken)).To(cliLines(`file.yaml:\d+: error: current: has\(status\)`, `fix: remove it`))
	s.Expect(u.run(0, "version")).To(And(HavePrefix("flux-health "), Equal(u.run(0, "--version"))))
}

func TestCLISuspendResumeReconcile(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	u := cliAs(s, env.Config)
	installHealthyDatabase(s, "db")

	s.Expect(u.run(0, "reconcile db")).To(ContainSubstring("db is ready at revision 1"))
	s.Expect(s.GetHealth("db")()).To(HaveField("Status.LastHandledReconcileAt", Not(BeEmpty())))

	u.refuses("suspend", "give a NAME")
	u.refuses("suspend db other", "no HelmReleaseHealth other")
	s.Expect(s.GetHealth("db")()).To(HaveField("Spec.Suspend", false))
	s.Expect(u.run(0, "suspend --all")).To(Equal("✔ suspended db\n"))
	s.ExpectHealth("db", HaveField("Spec.Suspend", true), harness.BeReady())
	u.refuses("reconcile db", "flux-health resume db")

	s.SetStatus(s.Database("db"), diskFull)
	s.Expect(u.run(1, "resume db")).To(cliLines(`resumed db`, `db is not ready: .*disk full`))
	s.Expect(u.run(1, "reconcile db")).To(ContainSubstring("disk full"))
}
