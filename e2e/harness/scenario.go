// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// Scenario is one test's namespace in an Env, with Gomega. Its methods fail the test instead of returning errors.
type Scenario struct {
	*gomega.WithT
	T         testing.TB
	Env       *Env
	Client    client.WithWatch
	Namespace string

	// shard is set once the scenario has a manager of its own.
	shard string
}

// Scenario creates a namespace for a test. If the test fails, it shows the namespace's releases and log lines.
func (e *Env) Scenario(t testing.TB) *Scenario {
	t.Helper()
	Must(t, e.unavailable)
	name := regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(strings.TrimPrefix(t.Name(), "Test")), "")
	s := &Scenario{
		WithT: gomega.NewWithT(t), T: t, Env: e, Client: e.Client,
		Namespace: name[:min(len(name), 20)] + "-" + strings.ToLower(rand.Text()[:6]),
	}
	// The default covers several of Flux's 30 s dependency retries on a busy machine. Only a failure waits that long.
	patience, err := time.ParseDuration(cmp.Or(os.Getenv("SCENARIO_PATIENCE"), "2m"))
	s.Must(err)
	s.SetDefaultEventuallyTimeout(patience)
	s.SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	s.SetDefaultConsistentlyDuration(2 * time.Second)
	s.SetDefaultConsistentlyPollingInterval(100 * time.Millisecond)
	s.Must(e.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.Namespace}}))
	t.Cleanup(s.cleanUp)
	return s
}

// Must ends the test on an error.
func (s *Scenario) Must(err error) {
	s.T.Helper()
	Must(s.T, err)
}

// NeedRealFlux skips the test under the stand-in, in CI too.
func (s *Scenario) NeedRealFlux() {
	s.T.Helper()
	if !s.Env.Flux.Real {
		s.T.Skip("needs the real Flux controllers: set FLUX_BIN_DIR")
	}
}

// NeedControllerManager skips a test that needs Pods to be made, Jobs to finish or garbage to be collected, where
// there is no kube-controller-manager. In CI it fails instead.
func (s *Scenario) NeedControllerManager() {
	s.T.Helper()
	_, err := Tool("kube-controller-manager")
	s.Must(err)
}

// OwnManager gives the scenario a shard and a manager that it may stop, kill and start. Call it before creating
// anything: from here on Release and Health add the shard's label. Call it again for a second replica.
func (s *Scenario) OwnManager(opts ManagerOptions) *Manager {
	s.T.Helper()
	s.shard = s.Namespace
	opts.Args = append([]string{"--watch-label-selector=" + ShardLabel + "=" + s.shard}, opts.Args...)
	m, err := s.Env.StartManager(opts)
	s.Must(err)
	s.T.Cleanup(func() {
		if err := m.Close(); err != nil {
			s.T.Error(err)
		}
		if s.T.Failed() {
			s.T.Logf("log of the scenario's manager:\n%s", tail(m.Log(), "", 60))
		}
	})
	return m
}

// ShardLabels returns the labels that give an object to the scenario's own manager, if it has one.
func (s *Scenario) ShardLabels() map[string]string {
	if s.shard == "" {
		return map[string]string{}
	}
	return map[string]string{ShardLabel: s.shard}
}

// JoinShard leaves the scenario's gates to the OwnManager of another.
func (s *Scenario) JoinShard(other *Scenario) {
	s.shard = other.shard
}

// Proxy starts a proxy to the server of cfg, for the length of the test.
func (s *Scenario) Proxy(cfg *rest.Config) *Proxy {
	s.T.Helper()
	proxy, err := StartProxy(cfg)
	s.Must(err)
	s.T.Cleanup(proxy.Stop)
	return proxy
}

// RemoteCluster starts a bare second cluster, with a namespace of the scenario's name, for the length of the test.
func (s *Scenario) RemoteCluster() *Cluster {
	s.T.Helper()
	remote, err := StartCluster(ClusterOptions{Bare: true, NoControllerManager: true})
	s.Must(err)
	s.T.Cleanup(func() { s.Must(remote.Stop()) })
	s.Must(remote.Client.Create(s.T.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.Namespace}}))
	return remote
}

// cleanUp takes the scenario's load off the shared controllers. It suspends before it deletes, and keeps the
// namespace, because uninstalling and emptying a namespace cost more than most tests.
func (s *Scenario) cleanUp() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for _, kind := range []schema.GroupVersionKind{
		kustomizev1.GroupVersion.WithKind(kustomizev1.KustomizationKind),
		helmv2.GroupVersion.WithKind(helmv2.HelmReleaseKind),
		v1alpha1.GroupVersion.WithKind(v1alpha1.HelmReleaseHealthKind),
	} {
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(kind)
		if err := s.Client.List(ctx, list, client.InNamespace(s.Namespace)); err != nil {
			s.T.Logf("cleaning up: %v", err)
		}
		if s.T.Failed() {
			s.show(list)
		}
		defer s.discard(ctx, list)
	}
	if s.T.Failed() && s.Env.Manager != nil {
		s.T.Logf("log of the shared manager:\n%s", tail(s.Env.Manager.Log(), s.Namespace, 40))
	}
	if s.T.Failed() && s.Env.Flux != nil {
		s.T.Logf("log of Flux:\n%s", tail(s.Env.Flux.Log(), s.Namespace, 15))
	}
}

func (s *Scenario) show(list *unstructured.UnstructuredList) {
	for _, obj := range list.Items {
		obj.SetManagedFields(nil)
		if text, err := yaml.Marshal(obj.Object); err == nil {
			s.T.Logf("\n%s", text)
		}
	}
}

func (s *Scenario) discard(ctx context.Context, list *unstructured.UnstructuredList) {
	for _, obj := range list.Items {
		err := s.Env.Patch(ctx, &obj, "spec: {suspend: true}")
		if err == nil {
			err = s.Client.Delete(ctx, &obj)
		}
		if client.IgnoreNotFound(err) != nil {
			s.T.Logf("cleaning up: %v", err)
		}
	}
}
