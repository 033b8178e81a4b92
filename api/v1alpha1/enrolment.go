// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package v1alpha1

// Annotations that enrolment writes.
const (
	// InheritedAnnotation repeats the value of a Namespace's label. On a
	// HelmRelease it says that the label there is only a copy. On an enrolled
	// HelmReleaseHealth it says that the Namespace's label made it.
	InheritedAnnotation = "health.fluxaddons.io/inherited"
	// ProfileAnnotation on an enrolled HelmReleaseHealth names the HealthProfile
	// that its spec comes from.
	ProfileAnnotation = "health.fluxaddons.io/profile"
	// ProfileDigestAnnotation on an enrolled HelmReleaseHealth tells one version of its profile from another.
	ProfileDigestAnnotation = "health.fluxaddons.io/profile-digest"
	// MirrorAnnotation on a user's own HelmReleaseHealth says that its release
	// has the label with the value "mirror". It turns the mirror on and leaves the spec alone.
	MirrorAnnotation = "health.fluxaddons.io/mirror"
)
