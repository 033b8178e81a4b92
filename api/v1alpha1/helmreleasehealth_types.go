// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package v1alpha1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HelmReleaseHealthSpec says which release to judge, and how.
type HelmReleaseHealthSpec struct {
	// HelmReleaseRef names the HelmRelease to judge, in this namespace.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="helmReleaseRef is immutable"
	// +required
	HelmReleaseRef HelmReleaseReference `json:"helmReleaseRef"`

	// HealthCheckExprs are rules that take precedence over all others.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	HealthCheckExprs []HealthCheckExpr `json:"healthCheckExprs,omitempty"`

	// Exclude selects objects that are not judged.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Exclude []ExcludeSelector `json:"exclude,omitempty"`

	// Interval is how often every object is read afresh. Changes arrive by
	// watch, so this is only a safety net.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern="^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be at least 1s"
	// +kubebuilder:default="10m"
	// +optional
	Interval *metav1.Duration `json:"interval,omitempty"`

	// Suspend stops judging and keeps the last verdict. A new revision of the
	// release still closes the gate.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// HelmReleaseReference names a HelmRelease in the same namespace.
type HelmReleaseReference struct {
	// Name of the HelmRelease.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +required
	Name string `json:"name"`
}

// ExcludeSelector matches the objects for which all the given fields match.
// +kubebuilder:validation:XValidation:rule="has(self.apiVersion) || has(self.kind) || has(self.namespace) || has(self.name) || has(self.labelSelector)",message="an empty selector would exclude every object"
type ExcludeSelector struct {
	// APIVersion of the objects. Only its group is matched.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`

	// Kind of the objects.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Kind string `json:"kind,omitempty"`

	// Namespace of the objects.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name of the objects.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Name string `json:"name,omitempty"`

	// LabelSelector matches the labels of the live objects, so it never
	// excludes an object that is missing.
	// +kubebuilder:validation:XValidation:rule="(has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)",message="an empty selector would match every object"
	// +optional
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`
}

// HelmReleaseHealth judges the objects of a HelmRelease for as long as they
// live, and publishes one Ready condition that dependants can gate on.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=hrh,categories=all;fluxcd
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 63",message="the name must be at most 63 characters, because it is part of an annotation key"
// +kubebuilder:printcolumn:name="Release",type=string,JSONPath=".spec.helmReleaseRef.name",priority=1
// +kubebuilder:printcolumn:name="Chart",type=string,JSONPath=".status.release.chartVersion",priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Healthy",type=string,JSONPath=".status.conditions[?(@.type==\"Healthy\")].status"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type HelmReleaseHealth struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +required
	Spec HelmReleaseHealthSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status HelmReleaseHealthStatus `json:"status,omitzero"`
}

// GetConditions returns the status conditions.
func (in *HelmReleaseHealth) GetConditions() []metav1.Condition { return in.Status.Conditions }

// SetConditions replaces the status conditions.
func (in *HelmReleaseHealth) SetConditions(c []metav1.Condition) { in.Status.Conditions = c }

// GetInterval returns spec.interval, or its default.
func (in *HelmReleaseHealthSpec) GetInterval() time.Duration {
	return durationOr(in.Interval, 10*time.Minute)
}

func durationOr(d *metav1.Duration, fallback time.Duration) time.Duration {
	if d == nil {
		return fallback
	}
	return d.Duration
}

// HelmReleaseHealthList is a list of HelmReleaseHealths.
// +kubebuilder:object:root=true
type HelmReleaseHealthList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HelmReleaseHealth `json:"items"`
}
