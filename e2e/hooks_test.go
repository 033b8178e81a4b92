// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// migratingChart has Pods that wait in an init container for a post-install Job, as Airflow and OpenFGA do.
func migratingChart(initArgs, deletePolicy string, more ...string) harness.Chart {
	return chartOfDocuments("app", append(more,
		deploymentDocument("web", initArgs), asHook(jobDocument("migrate", ""), "post-install,post-upgrade", deletePolicy))...)
}

func TestHookDeadlockIsNamedWhileHelmWaits(t *testing.T) {
	t.Parallel()
	for name, before := range map[string][]string{
		"alone": nil,
		// Helm's record has the last pre-install hook as Running for as long as Helm waits.
		"after a hook that stays":   {asHook(namedDocument("v1", "Secret", "key"), "pre-install", "before-hook-creation")},
		"after a hook that is gone": {asHook(namedDocument("v1", "Secret", "key"), "pre-install", "hook-succeeded")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := env.Scenario(t)
			s.NeedControllerManager()
			s.Publish(migratingChart("check-migrations", "hook-succeeded", before...))
			s.Release("app")
			s.Health("app")
			s.SetPods("app=web", 1, harness.PodInitRunning())
			s.ExpectClosed("app", v1alpha1.ReleaseNotReadyReason,
				"post-install hook Job/"+s.Namespace+"/migrate", "init container wait is still running", "spec.install.disableWait")
			s.Expect(s.GetRelease("app")()).To(HaveField("Status.History", BeEmpty()), "Helm should still be waiting")

			s.SetPods("app=web", 1, harness.PodReady())
			s.ExpectHealth("app", harness.BeNotReady(v1alpha1.ReleaseNotReadyReason, "post-install hook is running"))
			s.SetPods("app=migrate", 1, harness.PodSucceeded())
			s.ExpectOpen("app")
		})
	}
}

func TestHookMigrationAndPodsBothHoldTheGate(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	s.Publish(migratingChart("check-migrations", "hook-succeeded"))
	s.Release("app", harness.DisableWait)
	states := s.RecordRelease("app")
	s.Health("app")
	s.SetPods("app=web", 1, harness.PodInitRunning())
	migrating := s.ExpectHealth("app", listUnhealthy("Job", "migrate", "InProgress", "post-install hook is running"))
	s.Expect(migrating).To(harness.BeNotReady(v1alpha1.ReleaseNotReadyReason))
	s.Expect(migrating).NotTo(harness.BeNotReady("", "disableWait"))

	s.SetPods("app=migrate", 1, harness.PodSucceeded())
	s.ExpectInstalled("app")
	s.ExpectClosed("app", v1alpha1.ProgressingReason, "Deployment", "init container wait is still running")
	s.Expect(states()).NotTo(ContainElement(harness.HaveSealAnnotation("app")))
	s.SetPods("app=web", 1, harness.PodReady())
	s.ExpectOpen("app")
	s.Expect(s.Exists(s.Object("batch/v1", "Job", "migrate"))()).To(BeFalse())

	// The Pods stay ready through this upgrade, so only its migration holds the gate.
	s.ForceUpgrade("app")
	s.ExpectClosed("app", v1alpha1.ReleaseNotReadyReason, "post-upgrade hook is running")
	s.SetPods("app=migrate", 1, harness.PodSucceeded())
	s.Expect(s.ExpectOpen("app").Status.Release.Version).To(Equal(2))
}

func TestHookThatAnInitContainerCannotFind(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	s.Publish(migratingChart("job, migrate", "before-hook-creation"))
	s.Release("app")
	s.Health("app")
	s.SetPods("app=web", 1, harness.PodInitCrashLooping(1))
	cause := "init container wait is in a crash loop (exit code 1), and the hook Job/" + s.Namespace + "/migrate does not exist"
	s.ExpectHealth("app", harness.BeNotReady(v1alpha1.ReleaseNotReadyReason, cause), listUnhealthy("Deployment", "web", "InProgress", cause))

	s.SetPods("app=web", 1, harness.PodReady())
	s.SetPods("app=migrate", 1, harness.PodFailed(3, "no such table"))
	s.ExpectRelease("app", harness.BeNotReady(helmv2.InstallFailedReason))
	s.ExpectClosed("app", v1alpha1.ReleaseNotReadyReason, "post-install hook failed", "backoff limit", "container migrate failed (exit code 3)")

	// Helm's record outlives the Job.
	s.Patch(s.Object("batch/v1", "Job", "migrate"), "spec: {ttlSecondsAfterFinished: 0}")
	s.ExpectHealth("app", listUnhealthy("Job", "migrate", "Failed", "failed post-install"))
}

func TestHooksThatStayOrDoNotRun(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	const stays = "before-hook-creation"
	s.Publish(chartOfDocuments("app",
		asHook(namedDocument("v1", "ServiceAccount", "app"), "pre-install", stays),
		asHook(namedDocument("storage.k8s.io/v1", "StorageClass", s.Namespace)+"provisioner: example.com/none", "post-install", stays),
		asHook(namedDocument(harness.DatabaseAPIVersion, "Database", "db"), "post-install", stays),
		asHook(namedDocument("v1", "ConfigMap", "deleted"), "pre-install", "hook-succeeded"),
		asHook(jobDocument("test", ""), "test", stays),
		asHook(jobDocument("cleanup", ""), "pre-delete,post-delete", stays),
		asHook(jobDocument("upgrade", ""), "pre-upgrade,post-rollback", stays)))
	s.Release("app", harness.DisableWait)
	s.Health("app", harness.DatabaseRule)
	s.ExpectClosed("app", v1alpha1.ProgressingReason, "Database")
	s.SetStatus(s.Database("db"), running)
	s.Expect(s.ExpectOpen("app")).To(And(judgeInAll(4), judgeKindBy("StorageClass", "exists", 1), judgeKindBy("ServiceAccount", "exists", 1)))

	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "disk full")
	s.Delete(s.Database("db"))
	s.ExpectHealth("app", harness.HaveCondition(meta.ReadyCondition, metav1.ConditionTrue, v1alpha1.SucceededReason))
}
