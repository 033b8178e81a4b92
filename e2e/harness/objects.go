// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"fmt"
	"time"

	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/e2e/standin"
)

// Object names an object of any kind. The namespace is empty for a cluster-scoped one.
func Object(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetAPIVersion(apiVersion)
	obj.SetKind(kind)
	obj.SetNamespace(namespace)
	obj.SetName(name)
	return obj
}

// Apply applies a stream of YAML documents on the server side. Objects that need a namespace and name none get this one.
func (c *Cluster) Apply(ctx context.Context, namespace, manifests string) ([]*unstructured.Unstructured, error) {
	objects, err := standin.Objects(manifests)
	if err != nil {
		return nil, err
	}
	for _, obj := range objects {
		namespaced, err := c.Client.IsObjectNamespaced(obj)
		if err != nil {
			return nil, err
		}
		if namespaced && obj.GetNamespace() == "" {
			obj.SetNamespace(namespace)
		}
		if err := c.ApplyObject(ctx, obj); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// ApplyObject applies one object on the server side, which refuses unknown fields, and fills it from the answer.
func (c *Cluster) ApplyObject(ctx context.Context, obj *unstructured.Unstructured) error {
	if err := c.Client.Apply(ctx, client.ApplyConfigurationFromUnstructured(obj), client.FieldOwner("e2e"), client.ForceOwnership); err != nil {
		return fmt.Errorf("applying %s %s: %w", obj.GetKind(), obj.GetName(), err)
	}
	return nil
}

// Patch sends a merge patch, written in YAML, in which null removes a field.
func (c *Cluster) Patch(ctx context.Context, obj client.Object, patch string) error {
	body, err := yaml.YAMLToJSON([]byte(patch))
	if err != nil {
		return err
	}
	return c.Client.Patch(ctx, obj, client.RawPatch(types.MergePatchType, body), client.FieldValidation("Strict"))
}

// SetStatus plays an operator: it replaces the object's whole status with the given YAML. With observe it adds the
// object's generation as observedGeneration.
func (c *Cluster) SetStatus(ctx context.Context, obj *unstructured.Unstructured, status string, observe bool) error {
	fields := map[string]any{}
	if err := yaml.Unmarshal([]byte(status), &fields); err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		if err := c.Client.Get(ctx, client.ObjectKeyFromObject(obj), obj); err != nil {
			return err
		}
		if observe {
			fields["observedGeneration"] = obj.GetGeneration()
		}
		obj.Object["status"] = fields
		return c.Client.Status().Update(ctx, obj)
	})
}

// RequestReconcile does what `flux reconcile` does, and returns the token that lastHandledReconcileAt will show.
// With force, a HelmRelease is upgraded although nothing changed.
func (c *Cluster) RequestReconcile(ctx context.Context, obj client.Object, force bool) (string, error) {
	token := time.Now().Format(time.RFC3339Nano)
	annotations := fmt.Sprintf("%s: %q", meta.ReconcileRequestAnnotation, token)
	if force {
		annotations += fmt.Sprintf(", %s: %q", meta.ForceRequestAnnotation, token)
	}
	return token, c.Patch(ctx, obj, "metadata: {annotations: {"+annotations+"}}")
}
