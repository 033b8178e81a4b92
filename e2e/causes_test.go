// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestCausesComeFromPods(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	s.Publish(chartOfDocuments("app", deploymentDocument("web", "")))
	s.Release("app", harness.DisableWait)
	s.Health("app")
	for _, step := range []struct {
		state harness.PodState
		cause string
	}{
		{harness.PodUnschedulable("0/3 nodes are available"), "0/3 nodes are available"},
		{harness.PodInitRunning(), "init container wait is still running"},
		{harness.PodWaiting("ImagePullBackOff", "backing off"), "container main cannot pull the image example.com/web"},
		{harness.PodCrashLooping(137), "container main is in a crash loop (exit code 137)"},
	} {
		s.SetPods("app=web", 1, step.state)
		s.ExpectClosed("app", v1alpha1.ProgressingReason, "Deployment/"+s.Namespace+"/web", step.cause)
	}
	s.SetPods("app=web", 1, harness.PodReady())
	s.Expect(s.ExpectOpen("app")).To(judgeInAll(1))
}

func TestClaimFollowsItsStorageClass(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(chartOfDocuments("app", namedDocument("v1", "PersistentVolumeClaim", "data")+
		"spec: {storageClassName: "+s.Namespace+", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"))
	s.Release("app", harness.DisableWait)
	s.Health("app")
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "the StorageClass "+s.Namespace+" does not exist")

	class := namedDocument("storage.k8s.io/v1", "StorageClass", s.Namespace) + "provisioner: example.com/none\nvolumeBindingMode: "
	immediate := s.Apply(class + "Immediate")[0]
	s.ExpectClosed("app", v1alpha1.ProgressingReason, "not bound yet")
	s.Delete(immediate)
	s.Apply(class + "WaitForFirstConsumer")
	s.ExpectOpen("app")

	// Once a consumer has come, the claim must be bound.
	claim := s.Object("v1", "PersistentVolumeClaim", "data")
	s.Patch(claim, "metadata: {annotations: {volume.kubernetes.io/selected-node: a}}")
	s.ExpectClosed("app", v1alpha1.ProgressingReason, "not bound yet")
	s.SetStatus(claim, "phase: Bound")
	s.ExpectOpen("app")
}

func TestStatusWithoutAGenerationIsDistrusted(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installHealthyDatabase(s, "db", harness.DisableWait)

	s.Publish(harness.DatabaseChart("db", "2.0.0"))
	s.ExpectHealth("db", harness.BeNotReady(""), listUnhealthy("Database", "db", "InProgress", "its status may be out of date"))
	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
	s.SetStatus(s.Database("db"), running)
	s.ExpectOpen("db")

	// An operator with nothing new to say writes nothing.
	published := time.Now()
	s.Publish(harness.DatabaseChart("db", "3.0.0"))
	open := s.ExpectHealth("db", harness.BeReady(), HaveField("Status.Release.Version", 3))
	s.Expect(open.Status.Gate.OpenedAt.Time).To(BeTemporally(">=", published.Add(10*time.Second)))
}
