// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

// CauseKind says what keeps a Pod from being ready.
type CauseKind uint8

// The kinds of cause. Those from CrashLoop on are faults, and the others may be waits.
const (
	NoCause CauseKind = iota
	Unschedulable
	// Running is an init container that has not finished, or another that is not ready.
	Running
	Exited
	// Evicted is a Pod that its node has ended, or never admitted.
	Evicted
	CrashLoop
	// InitCrashLoop is apart because many charts use a crashing init container to wait for something else.
	InitCrashLoop
	FailedPull
	CannotStart
)

// Cause is what a Pod shows of why its workload is not healthy. It leaves out
// restart counts and back-off times, which change while the cause does not.
type Cause struct {
	Kind CauseKind
	// Container is empty if the cause is the whole Pod's.
	Container string
	Init      bool
	// Detail is the exit code, the image, or the words of the kubelet or the scheduler.
	Detail string
	// InitCommands holds the init containers' command lines, if one of them is
	// the cause. They tend to name what they wait for.
	InitCommands string
}

// Fault is true of a crash or the like, and false of a wait.
func (c Cause) Fault() bool { return c.Kind >= CrashLoop }

// AsCrashLoop returns the cause for the same container in a crash loop.
func (c Cause) AsCrashLoop(exitCode int64, reason string) Cause {
	if c.Kind, c.Detail = CrashLoop, exit(exitCode, reason); c.Init {
		c.Kind = InitCrashLoop
	}
	return c
}

func exit(code int64, reason string) string {
	if reason == "OOMKilled" {
		return fmt.Sprintf("exit code %d, OOMKilled", code)
	}
	return fmt.Sprintf("exit code %d", code)
}

// Text is empty for NoCause.
func (c Cause) Text() string {
	subject := "container " + c.Container
	if c.Init {
		subject = "init " + subject
	}
	switch c.Kind {
	case NoCause:
		return ""
	case Unschedulable:
		return Clean("unschedulable: " + c.Detail)
	case Running:
		if c.Init {
			return Clean(subject + " is still running")
		}
		return Clean(subject + " is running but not ready")
	case Exited:
		return Clean(subject + " failed (" + c.Detail + ")")
	case CrashLoop, InitCrashLoop:
		return Clean(subject + " is in a crash loop (" + c.Detail + ")")
	case FailedPull:
		return Clean(subject + " cannot pull the image " + c.Detail)
	case CannotStart:
		return Clean(subject + " cannot start: " + c.Detail)
	}
	return Clean(c.Detail)
}

// CauseOf reads a Pod.
func CauseOf(pod *unstructured.Unstructured) Cause {
	obj := fields(pod.Object)
	if obj.text("metadata", "deletionTimestamp") != "" {
		return Cause{}
	}
	cause := podCause(obj)
	if cause.Init {
		for _, container := range obj.list("spec", "initContainers") {
			command, _, _ := unstructured.NestedStringSlice(container, "command")
			args, _, _ := unstructured.NestedStringSlice(container, "args")
			cause.InitCommands += container.text("name") + " " + strings.Join(append(command, args...), " ") + " "
		}
	}
	return cause
}

// PodSelector returns the selector of a workload or a Job, else nil.
func PodSelector(u *unstructured.Unstructured) labels.Selector {
	if group := u.GroupVersionKind().Group; group != "apps" && group != "batch" {
		return nil
	}
	var spec metav1.LabelSelector
	if runtime.DefaultUnstructuredConverter.FromUnstructured(fields(u.Object).object("spec", "selector"), &spec) != nil {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(&spec)
	if err != nil || selector.Empty() {
		return nil
	}
	return selector
}
