// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ExcludeSelector matches the objects for which all the given fields match. It
// is used by exclude and by warn.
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
	// matches an object that is missing or cannot be read.
	// +kubebuilder:validation:XValidation:rule="(has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)",message="an empty selector would match every object"
	// +optional
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`
}

// IncludeSelector matches the objects of a kind for which all the given fields match.
// +kubebuilder:validation:XValidation:rule="has(self.name) || has(self.labelSelector) || (has(self.owned) && self.owned)",message="give a name, a labelSelector or owned: true"
// +kubebuilder:validation:XValidation:rule="!has(self.name) || (!has(self.labelSelector) && (!has(self.minCount) || self.minCount == 1))",message="a name selects one object, so it goes with neither labelSelector nor minCount"
type IncludeSelector struct {
	// APIVersion of the objects.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=317
	// +required
	APIVersion string `json:"apiVersion"`

	// Kind of the objects.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Kind string `json:"kind"`

	// Namespace of the objects. The default is the release's target namespace.
	// It is ignored for a cluster-scoped kind.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern="^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Name selects one object, which is NotFound while it is missing.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Name string `json:"name,omitempty"`

	// LabelSelector matches the objects' labels.
	// +kubebuilder:validation:XValidation:rule="(has(self.matchLabels) && size(self.matchLabels) > 0) || (has(self.matchExpressions) && size(self.matchExpressions) > 0)",message="an empty selector would match every object"
	// +optional
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`

	// Owned matches the descendants of the release's objects, by ownerReferences,
	// through up to ten owners between. The Pods of a hook do not count.
	// +optional
	Owned bool `json:"owned,omitempty"`

	// MinCount is the fewest objects that must match. With fewer, the entry is
	// InProgress. An object that is being deleted leaves the set, and its failure
	// leaves with it, so include a Job by name to have its outcome kept.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10000
	// +kubebuilder:default=1
	// +optional
	MinCount int `json:"minCount,omitempty"`
}
