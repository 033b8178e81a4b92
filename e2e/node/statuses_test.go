// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package node_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// shape is what the judge could tell two Pod statuses apart by, less names, counts and times.
func shape(status corev1.PodStatus) string {
	parts := []string{string(status.Phase)}
	for _, c := range status.Conditions {
		parts = append(parts, fmt.Sprintf("%s=%s:%s", c.Type, c.Status, c.Reason))
	}
	state := func(s corev1.ContainerState) string {
		switch {
		case s.Waiting != nil:
			return s.Waiting.Reason
		case s.Running != nil:
			return "running"
		case s.Terminated != nil:
			return fmt.Sprintf("%s(%d,timed=%v)", s.Terminated.Reason, s.Terminated.ExitCode, !s.Terminated.StartedAt.IsZero() && !s.Terminated.FinishedAt.IsZero())
		}
		return "-"
	}
	for _, c := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		parts = append(parts, fmt.Sprintf("%s[ready=%v started=%v restarted=%v %s after %s]",
			c.Name, c.Ready, c.Started != nil && *c.Started, c.RestartCount > 0, state(c.State), state(c.LastTerminationState)))
	}
	return strings.Join(parts, " ")
}

// TestTheKubeletWritesWhatTheOtherScenariosDo holds each state of the harness to a real Pod in that state.
func TestTheKubeletWritesWhatTheOtherScenariosDo(t *testing.T) {
	t.Parallel()
	s := scenario(t)
	containers := func(script string, more ...string) string {
		return "containers: [" + runs("main", script, more...) + "]"
	}
	waits := func(script string) string {
		return "initContainers: [" + runs("wait", script) + "], " + containers(sleeps)
	}
	cases := map[string]struct {
		state harness.PodState
		spec  string
	}{
		"ready":         {harness.PodReady(), waits("exit 0")},
		"not-ready":     {harness.PodNotReady(), containers(sleeps, "readinessProbe: {tcpSocket: {port: 1}}")},
		"succeeded":     {harness.PodSucceeded(), "restartPolicy: Never, " + containers("exit 0")},
		"failed":        {harness.PodFailed(3, ""), "restartPolicy: Never, " + containers("exit 3")},
		"crash-looping": {harness.PodCrashLooping(3), containers("exit 3")},
		"after-a-crash": {harness.PodReadyAfterCrash(3), containers("sleep 8; exit 3")},
		"no-image":      {harness.PodWaiting("ImagePullBackOff", ""), strings.Replace(containers(sleeps), "busybox:1", "busybox:2", 1)},
		"init-running":  {harness.PodInitRunning(), waits(sleeps)},
		"init-crashing": {harness.PodInitCrashLooping(3), waits("exit 3")},
		"unschedulable": {harness.PodUnschedulable(""), "nodeSelector: {a: b}, " + containers(sleeps)},
	}
	for name, c := range cases {
		s.Apply(fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {%s}}", name, c.spec))
	}
	// Some states come and go, so each only has to be seen once.
	differences := map[string]string{}
	s.Eventually(func() (map[string]string, error) {
		var pods corev1.PodList
		err := s.Client.List(t.Context(), &pods, client.InNamespace(s.Namespace))
		for _, pod := range pods.Items {
			c, open := cases[pod.Name]
			if !open {
				continue
			}
			kubelets, ours := shape(pod.Status), shape(c.state(&pod))
			if differences[pod.Name] = "real: " + kubelets + "\nours: " + ours; kubelets == ours {
				delete(cases, pod.Name)
				delete(differences, pod.Name)
			}
		}
		return differences, err
	}).WithTimeout(2 * time.Minute).Should(BeEmpty())
	s.Expect(cases).To(BeEmpty())
	s.Must(s.Client.DeleteAllOf(t.Context(), &corev1.Pod{}, client.InNamespace(s.Namespace)))
}
