// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"cmp"

	kustomizev1 "github.com/fluxcd/kustomize-controller/api/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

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
