// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package v1alpha1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// GatePolicy says when the gate of a settled release is open.
// +kubebuilder:validation:Enum=Continuous;Latched;Open
type GatePolicy string

// The gate policies.
const (
	// PolicyContinuous keeps the gate open while the objects are healthy.
	PolicyContinuous GatePolicy = "Continuous"
	// PolicyLatched keeps the gate open once this revision was healthy.
	PolicyLatched GatePolicy = "Latched"
	// PolicyOpen ignores health.
	PolicyOpen GatePolicy = "Open"
)

// GateSpec says how Ready follows from Healthy.
type GateSpec struct {
	// Policy is Continuous (open while healthy), Latched (stays open once this
	// revision was healthy) or Open (ignore health).
	// +kubebuilder:default=Continuous
	// +optional
	Policy GatePolicy `json:"policy,omitempty"`

	// StableFor is how long a revision must be healthy before the gate first opens.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern="^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('0s')",message="must be a duration"
	// +kubebuilder:default="0s"
	// +optional
	StableFor *metav1.Duration `json:"stableFor,omitempty"`

	// GracePeriod is how long an open gate tolerates InProgress objects. It
	// never tolerates a failure or an evaluation error.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:Pattern="^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('0s')",message="must be a duration"
	// +kubebuilder:default="0s"
	// +optional
	GracePeriod *metav1.Duration `json:"gracePeriod,omitempty"`

	// Mirror publishes the gate as a HelmRelease.
	// +optional
	Mirror MirrorSpec `json:"mirror,omitzero"`
}

// GetStableFor returns stableFor, or its default.
func (in *GateSpec) GetStableFor() time.Duration { return durationOr(in.StableFor, 0) }

// GetGracePeriod returns gracePeriod, or its default.
func (in *GateSpec) GetGracePeriod() time.Duration { return durationOr(in.GracePeriod, 0) }

// MirrorSpec asks for a suspended HelmRelease whose Ready condition is the
// gate, for plain dependsOn and for flux get helmreleases.
type MirrorSpec struct {
	// Enabled turns the mirror on.
	// +optional
	Enabled bool `json:"enabled,omitempty"`

	// Name of the mirror. The default is this object's name followed by "-health".
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	// +optional
	Name string `json:"name,omitempty"`
}

// GateStatus is what the gate remembers of the revision in status.release.
type GateStatus struct {
	// HealthySince is when the objects last became healthy.
	// +optional
	HealthySince *metav1.MicroTime `json:"healthySince,omitempty"`

	// OpenedAt is when health first opened the gate. An override does not set it.
	// +optional
	OpenedAt *metav1.MicroTime `json:"openedAt,omitempty"`

	// ProgressingSince is when the objects last went into progress.
	// +optional
	ProgressingSince *metav1.MicroTime `json:"progressingSince,omitempty"`
}
