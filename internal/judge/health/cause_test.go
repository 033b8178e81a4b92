// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestCauseOf(t *testing.T) {
	const crashing = "restartCount: 1, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}"
	for pod, want := range map[string]Cause{
		"status: {containerStatuses: [{name: a, ready: true, state: {running: {}}}]}": {},
		"status: {containerStatuses: [{name: a, state: {running: {}}}, {name: b, " + crashing + "}]}": {
			Kind: CrashLoop, Container: "b", Detail: "exit code 137, OOMKilled",
		},
		"status: {containerStatuses: [{name: a, image: x, state: {waiting: {reason: ErrImagePull}}}]}": {
			Kind: FailedPull, Container: "a", Detail: "x",
		},
		"spec: {initContainers: [{name: wait, command: [sh], args: [job, migrate]}]}, " +
			"status: {initContainerStatuses: [{name: wait, state: {running: {}}}]}": {
			Kind: Running, Container: "wait", Init: true, InitCommands: "wait sh job migrate ",
		},
		"metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}, status: {containerStatuses: [{name: a, " + crashing + "}]}": {},
	} {
		NewWithT(t).Expect(CauseOf(objectOf(t, "v1", "Pod", pod))).To(Equal(want), pod)
	}
	unschedulable := objectOf(t, "v1", "Pod", `status: {conditions: [{type: PodScheduled, status: "False", message: "no\nnode"}]}`)
	NewWithT(t).Expect(CauseOf(unschedulable).Text()).To(And(HavePrefix("unschedulable"), HaveSuffix("no node")))
}

func TestPodSelector(t *testing.T) {
	g := NewWithT(t)
	const selector = "spec: {selector: {matchLabels: {a: b}, matchExpressions: [{key: c, operator: Exists}]}}"
	g.Expect(PodSelector(objectOf(t, "apps/v1", "Deployment", selector)).String()).To(Equal("a=b,c"))
	g.Expect(PodSelector(objectOf(t, "example.com/v1", "Deployment", selector))).To(BeNil())
	// An empty selector would blame every Pod of the namespace.
	for _, spec := range []string{"{}", "{selector: {}}", "{selector: {matchLabels: 1}}", "{selector: {matchExpressions: [{key: a, operator: Bad}]}}"} {
		g.Expect(PodSelector(objectOf(t, "batch/v1", "Job", "spec: "+spec))).To(BeNil(), spec)
	}
}
