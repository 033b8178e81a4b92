// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"slices"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// PodState gives the status that a kubelet would report for a Pod. A scenario in e2e/node holds each to a real one.
type PodState func(*corev1.Pod) corev1.PodStatus

// SetPods plays the kubelet. It waits for at least count Pods that match the label selector and have not ended, and
// puts them all in the state.
func (s *Scenario) SetPods(selector string, count int, state PodState) {
	s.T.Helper()
	for _, pod := range s.Pods(selector, count) {
		s.SetPod(pod, state)
	}
}

// Pods waits for at least count Pods that match the label selector and have not ended, and returns them by name.
func (s *Scenario) Pods(selector string, count int) []corev1.Pod {
	s.T.Helper()
	parsed, err := labels.Parse(selector)
	s.Must(err)
	var pods corev1.PodList
	s.Eventually(func() (int, error) {
		err := s.Client.List(s.T.Context(), &pods, client.InNamespace(s.Namespace), client.MatchingLabelsSelector{Selector: parsed})
		pods.Items = slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
			return pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
		})
		return len(pods.Items), err
	}).Should(gomega.BeNumerically(">=", count), "Pods that match %s", selector)
	return pods.Items
}

// SetPod puts one Pod in the state.
func (s *Scenario) SetPod(pod corev1.Pod, state PodState) {
	s.T.Helper()
	s.Must(s.Env.SetPodState(s.T.Context(), pod, state))
}

// SetPodState writes a Pod's status, as the kubelet would.
func (c *Cluster) SetPodState(ctx context.Context, pod corev1.Pod, state PodState) error {
	before := pod.DeepCopy()
	pod.Status = state(&pod)
	pod.Status.QOSClass = before.Status.QOSClass
	// A rollout deletes old Pods as new ones turn ready.
	return client.IgnoreNotFound(c.Client.Status().Patch(ctx, &pod, client.MergeFrom(before)))
}

// PodReady is a Pod whose containers run and pass their probes.
func PodReady() PodState {
	return podState(corev1.PodRunning, corev1.ContainerStatus{Ready: true, State: running()})
}

// PodNotReady is a Pod whose containers run and fail their readiness probes.
func PodNotReady() PodState {
	return podState(corev1.PodRunning, corev1.ContainerStatus{State: running()})
}

// PodReadyAfterCrash is a Pod in a crash loop whose containers have just been started again, and pass their probes.
func PodReadyAfterCrash(exitCode int32) PodState {
	container := crashLooping(exitCode)
	container.Ready, container.State = true, running()
	return podState(corev1.PodRunning, container)
}

// PodSucceeded is a Pod whose containers have all exited with 0.
func PodSucceeded() PodState {
	return podState(corev1.PodSucceeded, corev1.ContainerStatus{State: exited(0, "")})
}

// PodFailed is a Pod that has ended for good, with the containers' termination message.
func PodFailed(exitCode int32, message string) PodState {
	return podState(corev1.PodFailed, corev1.ContainerStatus{State: exited(exitCode, message)})
}

// PodCrashLooping is a Pod whose containers keep exiting with the code.
func PodCrashLooping(exitCode int32) PodState {
	return podState(corev1.PodRunning, crashLooping(exitCode))
}

// PodWaiting is a Pod whose containers cannot start, for a reason such as ImagePullBackOff.
func PodWaiting(reason, message string) PodState {
	return podState(corev1.PodPending, corev1.ContainerStatus{State: waiting(reason, message)})
}

// PodInitRunning is a Pod whose first init container has not finished.
func PodInitRunning() PodState {
	return initState(corev1.ContainerStatus{State: running()})
}

// PodInitCrashLooping is a Pod whose first init container keeps exiting with the code.
func PodInitCrashLooping(exitCode int32) PodState {
	return initState(crashLooping(exitCode))
}

// PodUnschedulable is a Pod that fits on no node.
func PodUnschedulable(message string) PodState {
	return func(*corev1.Pod) corev1.PodStatus {
		condition := podCondition(corev1.PodScheduled, false, corev1.PodReasonUnschedulable)
		condition.Message = message
		return corev1.PodStatus{Phase: corev1.PodPending, Conditions: []corev1.PodCondition{condition}}
	}
}

func podState(phase corev1.PodPhase, container corev1.ContainerStatus) PodState {
	return func(pod *corev1.Pod) corev1.PodStatus {
		return corev1.PodStatus{
			Phase: phase, StartTime: new(pod.CreationTimestamp),
			Conditions:            podConditions(phase, true, container.Ready),
			InitContainerStatuses: statuses(pod.Spec.InitContainers, corev1.ContainerStatus{Ready: true, State: exited(0, "")}),
			ContainerStatuses:     statuses(pod.Spec.Containers, container),
		}
	}
}

func initState(first corev1.ContainerStatus) PodState {
	return func(pod *corev1.Pod) corev1.PodStatus {
		blocked := corev1.ContainerStatus{State: waiting("PodInitializing", "")}
		inits := pod.Spec.InitContainers
		split := min(1, len(inits))
		return corev1.PodStatus{
			Phase: corev1.PodPending, StartTime: new(pod.CreationTimestamp),
			Conditions:            podConditions(corev1.PodPending, false, false),
			InitContainerStatuses: append(statuses(inits[:split], first), statuses(inits[split:], blocked)...),
			ContainerStatuses:     statuses(pod.Spec.Containers, blocked),
		}
	}
}

func statuses(containers []corev1.Container, status corev1.ContainerStatus) []corev1.ContainerStatus {
	all := make([]corev1.ContainerStatus, len(containers))
	for i, container := range containers {
		all[i] = status
		all[i].Name, all[i].Image, all[i].Started = container.Name, container.Image, new(status.State.Running != nil)
	}
	return all
}

func podConditions(phase corev1.PodPhase, initialized, ready bool) []corev1.PodCondition {
	whyNotReady, ended := "ContainersNotReady", phase == corev1.PodSucceeded || phase == corev1.PodFailed
	conditions := []corev1.PodCondition{
		podCondition(corev1.PodReadyToStartContainers, !ended, ""), podCondition(corev1.PodInitialized, initialized, "ContainersNotInitialized"),
	}
	switch phase {
	case corev1.PodSucceeded:
		whyNotReady, conditions[1].Reason = "PodCompleted", "PodCompleted"
	case corev1.PodFailed:
		whyNotReady = "PodFailed"
	}
	return append(conditions, podCondition(corev1.PodReady, ready, whyNotReady), podCondition(corev1.ContainersReady, ready, whyNotReady),
		podCondition(corev1.PodScheduled, true, ""))
}

func podCondition(kind corev1.PodConditionType, holds bool, whyNot string) corev1.PodCondition {
	if holds {
		return corev1.PodCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}
	}
	return corev1.PodCondition{Type: kind, Status: corev1.ConditionFalse, Reason: whyNot, LastTransitionTime: metav1.Now()}
}

func crashLooping(exitCode int32) corev1.ContainerStatus {
	return corev1.ContainerStatus{
		RestartCount: 4, State: waiting("CrashLoopBackOff", "back-off restarting failed container"), LastTerminationState: exited(exitCode, ""),
	}
}

func running() corev1.ContainerState {
	return corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}}
}

func waiting(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func exited(code int32, message string) corev1.ContainerState {
	reason := "Error"
	if code == 0 {
		reason = "Completed"
	}
	now := metav1.Now()
	return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, Reason: reason, Message: message, StartedAt: now, FinishedAt: now}}
}
