// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package node_test holds the scenarios that run on a real kubelet.
package node_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

var env harness.Env

func TestMain(m *testing.M) {
	os.Exit(env.MainOnNode(m, harness.Options{Flux: harness.FluxOptions{HelmArgs: []string{"--concurrent=12"}, NoKustomize: true}}))
}

// scenario has time for a kubelet's back-off and a CronJob's minute.
func scenario(t *testing.T) *harness.Scenario {
	s := env.Scenario(t)
	s.SetDefaultEventuallyTimeout(4 * time.Minute)
	s.SetDefaultEventuallyPollingInterval(250 * time.Millisecond)
	return s
}

// runs is a container that runs a shell script.
func runs(name, script string, more ...string) string {
	return fmt.Sprintf("{name: %s, image: %q, command: [sh, -c, %q], %s}", name, harness.Busybox, script, strings.Join(more, ", "))
}

const sleeps = "trap exit TERM; sleep 99999 & wait"

// workload has the name web, and Pods with the label app=web.
func workload(kind string, replicas int, podSpec string) string {
	policy := map[string]string{"StatefulSet": "podManagementPolicy: Parallel"}[kind]
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {name: web}, spec: {replicas: %d, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {terminationGracePeriodSeconds: 1, %s}}, %s}}`, kind, replicas, podSpec, policy)
}

func steadyDeployment(replicas int) string {
	return workload("Deployment", replicas, "containers: ["+runs("main", sleeps)+"]")
}

func publish(s *harness.Scenario, version string, documents ...string) {
	s.T.Helper()
	// Helm reads a stream that begins with a brace as JSON.
	s.Publish(harness.Chart{Name: "web", Version: version, Files: harness.Files{"templates/all.yaml": "# YAML\n" + strings.Join(documents, "\n---\n# YAML\n")}})
}

// install makes the release web and its gate.
func install(s *harness.Scenario, documents ...string) {
	s.T.Helper()
	publish(s, "1.0.0", documents...)
	s.Release("web", harness.DisableWait)
	s.Health("web")
}

// alerts lists the reasons of the controller's Warning Events on the release.
func alerts(s *harness.Scenario) func() ([]string, error) {
	return func() (reasons []string, err error) {
		var events corev1.EventList
		err = s.Client.List(s.T.Context(), &events, client.InNamespace(s.Namespace),
			client.MatchingFields{"involvedObject.kind": "HelmRelease", "type": "Warning", "source": harness.ManagerName})
		for _, e := range events.Items {
			reasons = append(reasons, e.Reason)
		}
		return reasons, err
	}
}

// awaitRestarts waits until a container of the one Pod has been started again so often, and the Pod is ready.
func awaitRestarts(s *harness.Scenario, count int32) {
	s.T.Helper()
	s.Eventually(func() []corev1.ContainerStatus {
		status := s.Pods("app=web", 1)[0].Status
		return append(status.InitContainerStatuses, status.ContainerStatuses...)
	}).Should(And(ContainElement(HaveField("RestartCount", BeNumerically(">=", count))), HaveEach(HaveField("Ready", true))))
}
