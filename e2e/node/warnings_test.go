// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package node_test

import (
	"fmt"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func everyMinute(container string) string {
	return `{apiVersion: batch/v1, kind: CronJob, metadata: {name: backup}, spec: {schedule: "* * * * *", concurrencyPolicy: Forbid,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [` + container + `]}}}}}}`
}

func expectWarning(s *harness.Scenario, name, message string) {
	s.T.Helper()
	s.ExpectHealth("web", harness.BeReady(), HaveField("Status.Warnings", ConsistOf(And(HaveField("Name", name), HaveField("Message", MatchRegexp(message))))))
	s.Eventually(alerts(s)).Should(ConsistOf(v1alpha1.HealthWarningReason))
}

func TestACronJobWhoseRunCannotStart(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	install(s, everyMinute(runs("main", "exit 0", "envFrom: [{secretRef: {name: bucket}}]")))
	expectWarning(s, "backup", `its run cannot start.*secret "bucket" not found`)
	s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: bucket}}")
	s.ExpectHealth("web", HaveField("Status.Warnings", BeEmpty()))
}

func TestACronJobWhoseJobsAreRefused(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	s.Apply(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {count/jobs.batch: "0"}}}`)
	install(s, everyMinute(runs("main", "exit 0")))
	expectWarning(s, "backup", "it has missed a run.*quota")
}

func TestAServiceThatSelectsNothing(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	service := func(name, app string) string {
		return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {selector: {app: %s}, ports: [{port: 80}]}}", name, app)
	}
	pod := func(app string) string {
		return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %[1]s, labels: {app: %[1]s}}, spec: {containers: [%s]}}", app, runs("main", sleeps))
	}
	s.Apply(pod("other"))
	install(s, steadyDeployment(0), service("stopped", "web"), service("foreign", "other"), service("typo", "wbe"))
	s.Expect(s.ExpectOpen("web").Status.Warnings).To(BeEmpty())
	expectWarning(s, "typo", "its selector app=wbe matches no Pod")
	s.Apply(pod("wbe"))
	s.ExpectHealth("web", HaveField("Status.Warnings", BeEmpty()))
}
