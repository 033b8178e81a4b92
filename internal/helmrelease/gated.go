// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"bytes"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// Gated reports whether the general expression and rule ask a release for the
// seal of the gate that has its name: it is enrolled by its label, or marked.
func Gated(hr metav1.Object) bool {
	_, marked := hr.GetAnnotations()[v1alpha1.GatedAnnotation]
	return marked || Enrols(hr.GetLabels()[v1alpha1.EnabledLabel]) && Enrollable(hr)
}

// Enrols reports whether a value of the label v1alpha1.EnabledLabel asks for a gate.
func Enrols(value string) bool {
	return value == v1alpha1.EnabledTrue || value == v1alpha1.EnabledMirror
}

// Enrollable is false for a mirror, and for a name that no gate can have.
func Enrollable(hr metav1.Object) bool {
	_, mirror := hr.GetLabels()[v1alpha1.MirrorOfLabel]
	return !mirror && len(hr.GetName()) <= v1alpha1.MaxGateName
}

// Enrolment returns the value of v1alpha1.EnabledLabel that applies to a release:
// its own, or else the given one of its Namespace. It may be any text.
func Enrolment(hr metav1.Object, ofNamespace string) string {
	if HasOwnLabel(hr) {
		return hr.GetLabels()[v1alpha1.EnabledLabel]
	}
	return ofNamespace
}

// HasOwnLabel reports whether a release has v1alpha1.EnabledLabel, and not as
// the admission policy's copy. What admission adds has no field manager.
func HasOwnLabel(hr metav1.Object) bool {
	value, labelled := hr.GetLabels()[v1alpha1.EnabledLabel]
	copied, inherits := hr.GetAnnotations()[v1alpha1.InheritedAnnotation]
	return labelled && (!inherits || copied != value || slices.ContainsFunc(hr.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool {
		return Manages(e, v1alpha1.EnabledLabel)
	}))
}

// Manages reports whether a field manager has written a field of this name.
func Manages(e metav1.ManagedFieldsEntry, field string) bool {
	if e.FieldsV1 == nil {
		return false
	}
	// These fields are JSON already, so this cannot fail.
	owned, _ := e.FieldsV1.MarshalJSON()
	return bytes.Contains(owned, []byte(`"f:`+field+`"`))
}

// MirrorOwner returns the HelmReleaseHealth that made a HelmRelease, or nil. A
// copy from flux export has the label but not the owner, and is not ours.
func MirrorOwner(hr metav1.Object) *metav1.OwnerReference {
	owner := metav1.GetControllerOfNoCopy(hr)
	if owner == nil || owner.Kind != v1alpha1.HelmReleaseHealthKind || owner.APIVersion != v1alpha1.GroupVersion.String() {
		return nil
	}
	return owner
}

// MirrorOf returns the name of the gate that a HelmRelease mirrors or claims
// to, or "".
func MirrorOf(hr metav1.Object) string {
	if owner := MirrorOwner(hr); owner != nil {
		return owner.Name
	}
	return hr.GetLabels()[v1alpha1.MirrorOfLabel]
}
