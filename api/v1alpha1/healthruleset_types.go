// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HealthCheckExpr is a CEL rule for one object, kind or group. It is Flux's
// entry of the same name plus name, serving, message, warning and
// ignoreObservedGeneration. The object's top-level fields are the variables. If
// no expression is true, the object is InProgress.
type HealthCheckExpr struct {
	// APIVersion of the objects. Only its group is matched. In a HealthRuleSet
	// the group may start with "*." to match all its subgroups.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	// +required
	APIVersion string `json:"apiVersion"`

	// Kind of the objects. Omit it for the whole group.
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Kind string `json:"kind,omitempty"`

	// InProgress is tried first. If true, the object is InProgress.
	// +kubebuilder:validation:MaxLength=8192
	// +optional
	InProgress string `json:"inProgress,omitempty"`

	// Failed is tried second. If true, the object is Failed.
	// +kubebuilder:validation:MaxLength=8192
	// +optional
	Failed string `json:"failed,omitempty"`

	// Current is tried last. If true, the object is healthy.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=8192
	// +required
	Current string `json:"current"`

	// Message is a string expression that explains an unhealthy object. If it
	// fails, the verdict stands with a default message.
	// +kubebuilder:validation:MaxLength=8192
	// +optional
	Message string `json:"message,omitempty"`

	// IgnoreObservedGeneration judges the object even when its
	// status.observedGeneration differs from its generation.
	// +optional
	IgnoreObservedGeneration bool `json:"ignoreObservedGeneration,omitempty"`

	// Name narrows the rule to the objects of this name. It beats a rule of the
	// same list that has no name, and the kind's other objects keep their judge.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Name string `json:"name,omitempty"`

	// Serving is tried on an object that is InProgress. While it is true, the
	// object does not close a gate that its revision has already opened. An
	// error counts as false.
	// +kubebuilder:validation:MaxLength=8192
	// +optional
	Serving string `json:"serving,omitempty"`

	// Warning is a string expression that is tried on a healthy object. If it is
	// not empty, the object stays healthy and is also listed as a warning, with
	// this text. It may read the time from the variable now.
	// +kubebuilder:validation:MaxLength=8192
	// +optional
	Warning string `json:"warning,omitempty"`
}

// HealthRuleSetSpec holds rules for every release.
type HealthRuleSetSpec struct {
	// HealthCheckExprs apply where neither the HelmReleaseHealth nor the
	// HelmRelease has a rule. Rule sets are tried in name order.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	HealthCheckExprs []HealthCheckExpr `json:"healthCheckExprs,omitempty"`
}

// HealthRuleSetStatus says whether the rules compile.
type HealthRuleSetStatus struct {
	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions are Ready, and Stalled when an entry is broken. A broken entry
	// blocks the kinds that it covers, and no others.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// HealthRuleSet shares health rules with every release of the cluster.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=all;fluxcd
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type HealthRuleSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +required
	Spec HealthRuleSetSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status HealthRuleSetStatus `json:"status,omitzero"`
}

// GetConditions returns the status conditions.
func (in *HealthRuleSet) GetConditions() []metav1.Condition { return in.Status.Conditions }

// SetConditions replaces the status conditions.
func (in *HealthRuleSet) SetConditions(c []metav1.Condition) { in.Status.Conditions = c }

// HealthRuleSetList is a list of HealthRuleSets.
// +kubebuilder:object:root=true
type HealthRuleSetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HealthRuleSet `json:"items"`
}
