// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

// Cause is what a Pod shows of why its workload is not healthy.
type Cause struct {
	// Text is empty if the Pod shows nothing.
	Text string
	// Fault is set for a crash or the like, and not for a wait.
	Fault bool
	// InitCommands holds the init containers' command lines, if one of them is
	// the cause. They tend to name what they wait for.
	InitCommands string
}

// CauseOf reads a Pod.
func CauseOf(pod *unstructured.Unstructured) Cause {
	obj := fields(pod.Object)
	if obj.text("metadata", "deletionTimestamp") != "" {
		return Cause{}
	}
	text, fault := podCause(obj)
	cause := Cause{Text: Clean(text), Fault: fault}
	if strings.HasPrefix(text, "init container") {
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
