// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestProxyDelaysAndFreezes(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	proxy := s.Proxy(env.Config)
	through, err := client.NewWithWatch(proxy.Config, client.Options{})
	s.Must(err)
	events, err := through.Watch(t.Context(), &corev1.ConfigMapList{}, client.InNamespace(s.Namespace))
	s.Must(err)
	defer events.Stop()

	proxy.DelayWatches("configmaps", time.Hour)
	created := s.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: late}}")[0]
	s.Expect(through.Get(t.Context(), client.ObjectKeyFromObject(created), created)).To(Succeed())
	s.Consistently(events.ResultChan()).ShouldNot(Receive())
	proxy.DelayWatches("configmaps", 0)
	s.Eventually(events.ResultChan()).Should(Receive(HaveField("Type", watch.Added)))

	proxy.Freeze()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	s.Expect(through.Get(ctx, client.ObjectKeyFromObject(created), created)).To(MatchError(context.DeadlineExceeded))
	proxy.Thaw()
	s.Expect(through.Get(t.Context(), client.ObjectKeyFromObject(created), created)).To(Succeed())
}

func TestServiceAccountIsLimitedAndAudited(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	tenant, err := client.New(s.ServiceAccount("tenant", `[{apiGroups: [""], resources: [configmaps], verbs: [list]}]`), client.Options{})
	s.Must(err)
	s.Eventually(func() error {
		return tenant.List(t.Context(), &corev1.ConfigMapList{}, client.InNamespace(s.Namespace))
	}).Should(Succeed())
	s.Expect(tenant.List(t.Context(), &corev1.PodList{}, client.InNamespace(s.Namespace))).To(MatchError(apierrors.IsForbidden, "IsForbidden"))
	s.Eventually(env.AuditEvents).WithArguments("system:serviceaccount:" + s.Namespace + ":tenant").
		Should(ContainElement(HaveField("RequestURI", HaveSuffix("/pods"))))
}

func TestPodStatesAreAccepted(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	deployment := s.Apply(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {initContainers: [{name: wait, image: wait}], containers: [{name: web, image: web}]}`)[0]
	for _, state := range []harness.PodState{
		harness.PodUnschedulable("no room"), harness.PodInitRunning(), harness.PodInitCrashLooping(1), harness.PodCrashLooping(2), harness.PodReady(),
	} {
		s.SetPods("app=web", 2, state)
	}
	s.Eventually(s.Get(deployment)).Should(HaveField("Object", HaveKeyWithValue("status", HaveKeyWithValue("availableReplicas", BeEquivalentTo(2)))))
	s.SetPods("app=web", 2, harness.PodFailed(1, "out of disk"))
}
