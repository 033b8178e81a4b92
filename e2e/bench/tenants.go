// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package main

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/fleet"
)

func (b *bench) reportFootprint(ctx context.Context, measure string, extraObjects int, args ...string) error {
	resident, err := b.memoryAfterRestart(ctx, extraObjects, args...)
	if err != nil {
		return err
	}
	watches, err := b.Metric(ctx, "helm_health_watches")
	b.row(measure, "", true, "%.0f MiB, %.0f watches", resident, watches)
	return err
}

// tenants reads each namespace as an account of its own.
func (b *bench) tenants(ctx context.Context) error {
	tenants := b.Size / fleet.PerNamespace
	err := fleet.Each(ctx, tenants, 8, func(ctx context.Context, i int) error {
		key := client.ObjectKey{Namespace: fleet.Key(i * fleet.PerNamespace).Namespace, Name: "tenant"}
		return b.Create(ctx, fleet.Objects(key, "rbac.authorization.k8s.io/v1", "RoleBinding", 1,
			`"roleRef": {"kind": "ClusterRole", "name": "cluster-admin"}, "subjects": [{"kind": "ServiceAccount", "name": "tenant"}]`)[0])
	})
	if err != nil {
		return err
	}
	measure := fmt.Sprintf("%d tenants", tenants)
	if err := b.reportFootprint(ctx, measure, 0, "--default-service-account=tenant"); err != nil {
		return err
	}
	return errors.Join(b.compare(ctx, measure+", change to Ready", "Database", b.Size, true), b.Restart(), b.AwaitObjects(ctx, 20*b.Size))
}

// include gives a fifth of the releases five objects each that only spec.include finds.
func (b *bench) include(ctx context.Context) error {
	releases := b.Size / 5
	patch := func(ctx context.Context, key client.ObjectKey, include string) error {
		hrh := &v1alpha1.HelmReleaseHealth{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
		return b.Client.Patch(ctx, hrh, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"include": `+include+`}}`)))
	}
	err := fleet.Each(ctx, releases, 8, func(ctx context.Context, i int) (err error) {
		key := fleet.Key(i)
		for _, part := range fleet.Objects(key, fleet.Group+"/v1", "Part", 5, fleet.Running) {
			part.SetLabels(map[string]string{"of": key.Name})
			err = errors.Join(err, b.Create(ctx, part))
		}
		return errors.Join(err, patch(ctx, key,
			fmt.Sprintf(`[{"apiVersion": "%s/v1", "kind": "Part", "labelSelector": {"matchLabels": {"of": %q}}}]`, fleet.Group, key.Name)))
	})
	if err != nil {
		return err
	}
	measure := fmt.Sprintf("%d releases with `include`", releases)
	if err := b.reportFootprint(ctx, measure, 5*releases); err != nil {
		return err
	}
	return errors.Join(b.compare(ctx, "An included object's change to Ready", "Part", releases, false),
		fleet.Each(ctx, releases, 8, func(ctx context.Context, i int) error { return patch(ctx, fleet.Key(i), "null") }))
}
