// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HealthProfileSpec says which enrolled releases get which gate.
type HealthProfileSpec struct {
	// NamespaceSelector matches the labels of a release's Namespace. The default
	// is every Namespace.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`

	// Selector matches the labels of a HelmRelease. The default is every release.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// Names limits the profile to the HelmReleases of these names. The default is any name.
	// +listType=set
	// +kubebuilder:validation:MaxItems=1000
	// +kubebuilder:validation:items:MaxLength=253
	// +optional
	Names []string `json:"names,omitempty"`

	// Template is the spec of the HelmReleaseHealths that enrolment makes for
	// the matching releases.
	// +optional
	Template HealthTemplate `json:"template,omitzero"`
}

// HealthTemplate is the part of a HelmReleaseHealth's spec that many can share.
type HealthTemplate struct {
	// Gate says how Ready follows from Healthy.
	// +kubebuilder:validation:XValidation:rule="!has(self.mirror) || !has(self.mirror.name)",message="many gates cannot share one mirror.name"
	// +optional
	Gate GateSpec `json:"gate,omitzero"`

	// Exclude selects objects that are not judged.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Exclude []ExcludeSelector `json:"exclude,omitempty"`

	// Warn selects objects whose problems are reported as warnings, and close no gate.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Warn []ExcludeSelector `json:"warn,omitempty"`

	// ProgressDeadline is how long objects may be in progress before that is
	// reported as ProgressDeadlineExceeded. 0s turns it off.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern="^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('0s')",message="must be a duration"
	// +optional
	ProgressDeadline *metav1.Duration `json:"progressDeadline,omitempty"`

	// Interval is how often every object is read afresh.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern="^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be at least 1s"
	// +optional
	Interval *metav1.Duration `json:"interval,omitempty"`
}

// HealthProfileStatus says whether the profile can be used.
type HealthProfileStatus struct {
	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions are Ready, and Stalled when a selector is broken.
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// HealthProfile sets the spec of the gates that enrolment makes. It enrols
// nothing. Of the profiles that match a release, the first by name applies.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:scope=Cluster,categories=all;fluxcd
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].status"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[?(@.type==\"Ready\")].message"
type HealthProfile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +required
	Spec HealthProfileSpec `json:"spec"`

	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status HealthProfileStatus `json:"status,omitzero"`
}

// GetConditions returns the status conditions.
func (in *HealthProfile) GetConditions() []metav1.Condition { return in.Status.Conditions }

// SetConditions replaces the status conditions.
func (in *HealthProfile) SetConditions(c []metav1.Condition) { in.Status.Conditions = c }

// HealthProfileList is a list of HealthProfiles.
// +kubebuilder:object:root=true
type HealthProfileList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HealthProfile `json:"items"`
}
