// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package node_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestAScaleUpFromZeroThatCrashes(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	settings := s.Apply(`{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {BROKEN: ""}}`)[0]
	install(s, workload("StatefulSet", 3, "containers: ["+runs("main", `test -z "$BROKEN" || exit 1; `+sleeps,
		"envFrom: [{configMapRef: {name: settings}}]", "readinessProbe: {exec: {command: [sleep, '0']}, initialDelaySeconds: 1, periodSeconds: 2}")+"]"))
	s.ExpectOpen("web")

	set := s.Object("apps/v1", "StatefulSet", "web")
	s.Patch(set, "spec: {replicas: 0}")
	s.ExpectHealth("web", harness.BeReady(), HaveField("Status.Workloads", ConsistOf(HaveField("Replicas", BeZero()))))
	s.Patch(settings, "data: {BROKEN: restore}")
	s.Patch(set, "spec: {replicas: 3}")
	s.ExpectClosed("web", v1alpha1.ProgressingReason, "0 of 3 replicas", "crash loop")
	s.Eventually(alerts(s)).Should(ConsistOf(v1alpha1.NotServingReason))
}

// expectNoOpening watches the gate from the first crash loop until well into the container's next run.
func expectNoOpening(s *harness.Scenario, cause string, intoTheRun time.Duration) {
	s.T.Helper()
	s.ExpectClosed("web", "", "crash loop")
	states := s.RecordHealth("web")
	awaitRestarts(s, 2)
	time.Sleep(intoTheRun)
	s.Expect(states()).NotTo(ContainElement(harness.BeReady()))
	s.Expect(states()).To(ContainElement(harness.BeNotReady("", cause)))
}

func TestASidecarInACrashLoop(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	install(s, workload("Deployment", 1,
		"initContainers: ["+runs("proxy", "sleep 8; exit 1", "restartPolicy: Always")+"], containers: ["+runs("main", sleeps)+"]"))
	expectNoOpening(s, "sidecar proxy is in a crash loop (exit code 1)", 10*time.Second)
}

func TestAContainerThatLives45Seconds(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	// Its first run is short, to save the test the time.
	install(s, workload("Deployment", 1, "volumes: [{name: v, emptyDir: {}}], containers: ["+
		runs("main", "test -f /v/ran && sleep 45; touch /v/ran; exit 1", "volumeMounts: [{name: v, mountPath: /v}]")+"]"))
	awaitRestarts(s, 1)
	s.Eventually(func() bool { return s.Pods("app=web", 1)[0].Status.ContainerStatuses[0].Ready }).Should(BeFalse())
	expectNoOpening(s, "container main is in a crash loop (exit code 1)", 40*time.Second)
}

func TestABadImageIsNotBlamedOnHooks(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	hook := func(name, event string) string {
		return fmt.Sprintf(`{apiVersion: batch/v1, kind: Job, metadata: {name: %s, annotations: {helm.sh/hook: %s, helm.sh/hook-delete-policy: hook-succeeded}},
  spec: {template: {spec: {restartPolicy: Never, containers: [%s]}}}}`, name, event, runs("main", "exit 0"))
	}
	install(s, steadyDeployment(1))
	s.Release("web")
	s.ExpectOpen("web")

	publish(s, "2.0.0", strings.Replace(steadyDeployment(1), "busybox:1", "busybox:2", 1), hook("migrate", "pre-upgrade"), hook("announce", "post-upgrade"))
	s.ExpectClosed("web", v1alpha1.ReleaseNotReadyReason, "Deployment/"+s.Namespace+"/web is in progress", "cannot pull the image")
	s.Expect(alerts(s)()).To(BeEmpty(), "the old Pod still serves")
}

// TestAnOrdinaryDay is not parallel, since it restarts the kubelet.
func TestAnOrdinaryDay(t *testing.T) {
	s := scenario(t)
	install(s, workload("Deployment", 1, "volumes: [{name: v, emptyDir: {}}], containers: ["+
		runs("main", "test -f /v/ran || { touch /v/ran; sleep 3; exit 1; }; "+sleeps, "volumeMounts: [{name: v, mountPath: /v}]")+"]"))
	states := s.RecordHealth("web")
	// Each new Pod's container exits once.
	settle := func(replaced string) (pod corev1.Pod) {
		s.Eventually(func() []corev1.Pod { return s.Pods("app=web", 1) }).Should(ConsistOf(HaveField("Name", Not(Equal(replaced)))))
		awaitRestarts(s, 1)
		s.ExpectHealth("web", harness.BeReady(), harness.BeHealthy())
		return s.Pods("app=web", 1)[0]
	}
	pod := settle("")
	s.Patch(s.Object("apps/v1", "Deployment", "web"), "spec: {template: {metadata: {annotations: {kubectl.kubernetes.io/restartedAt: now}}}}")
	pod = settle(pod.Name)
	s.Delete(&pod)
	settle(pod.Name)
	s.RestartKubelet()
	s.Consistently(alerts(s), 10*time.Second).Should(BeEmpty())
	s.ExpectOpen("web")
	s.Expect(states()).To(HaveEach(HaveField("Status.Gate.FaultSince", BeNil())))
}
