// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"cmp"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"github.com/fluxcd/pkg/apis/meta"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// AppliedBy returns the Kustomization that applies an object, if there is one.
func AppliedBy(object metav1.Object) (key types.NamespacedName, applied bool) {
	labels, group := object.GetLabels(), kustomizev1.GroupVersion.Group
	key = types.NamespacedName{Namespace: labels[group+"/namespace"], Name: labels[group+"/name"]}
	return key, key.Name != "" && key.Namespace != ""
}

// IsApplying reports whether a Kustomization has begun a reconcile, and has not come to its health checks.
// Once it has, it gives two of its conditions the same message.
func IsApplying(ks *kustomizev1.Kustomization) bool {
	reconciling := apimeta.FindStatusCondition(ks.Status.Conditions, meta.ReconcilingCondition)
	if reconciling == nil || ks.Spec.Suspend || !apimeta.IsStatusConditionPresentAndEqual(ks.Status.Conditions, meta.ReadyCondition, metav1.ConditionUnknown) {
		return false
	}
	healthy := apimeta.FindStatusCondition(ks.Status.Conditions, meta.HealthyCondition)
	return healthy == nil || healthy.Message != reconciling.Message
}

// CheckedBy returns the objects of this cluster whose health a Kustomization
// waits for. Flux ignores healthChecks under wait.
func CheckedBy(ks *kustomizev1.Kustomization) []health.Ref {
	var refs []health.Ref
	switch {
	case ks.Spec.KubeConfig != nil:
		// Its objects are in another cluster.
	case !ks.Spec.Wait:
		for _, check := range ks.Spec.HealthChecks {
			refs = append(refs, health.Ref{
				GroupVersionKind: schema.FromAPIVersionAndKind(check.APIVersion, check.Kind),
				Namespace:        cmp.Or(check.Namespace, ks.Namespace), Name: check.Name,
			})
		}
	case ks.Status.Inventory != nil:
		for _, entry := range ks.Status.Inventory.Entries {
			refs = append(refs, ParseID(entry.ID, entry.Version).Ref)
		}
	}
	return refs
}
