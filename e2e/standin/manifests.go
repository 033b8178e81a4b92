// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package standin

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/fluxcd/cli-utils/pkg/object"
	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	chartv2 "helm.sh/helm/v4/pkg/chart/v2"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/kustomize/kyaml/kio"
)

// labeller is a Helm post-renderer that adds its labels to every object.
type labeller map[string]string

func originLabels(hr *helmv2.HelmRelease) labeller {
	group := helmv2.GroupVersion.Group
	return labeller{group + "/name": hr.Name, group + "/namespace": hr.Namespace}
}

func (l labeller) Run(rendered *bytes.Buffer) (*bytes.Buffer, error) {
	nodes, err := kio.FromBytes(rendered.Bytes())
	if err != nil {
		return nil, err
	}
	for _, node := range nodes {
		if err := node.SetLabels(labels.Merge(node.GetLabels(), labels.Set(l))); err != nil {
			return nil, err
		}
	}
	text, err := kio.StringAll(nodes)
	return bytes.NewBufferString(text), err
}

// Objects parses a stream of YAML documents.
func Objects(manifests string) ([]*unstructured.Unstructured, error) {
	nodes, err := kio.FromBytes([]byte(manifests))
	if err != nil {
		return nil, err
	}
	objects := make([]*unstructured.Unstructured, len(nodes))
	for i, node := range nodes {
		encoded, err := node.MarshalJSON()
		if err != nil {
			return nil, err
		}
		objects[i] = &unstructured.Unstructured{}
		if err := objects[i].UnmarshalJSON(encoded); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func crdFolder(chart *chartv2.Chart) ([]*unstructured.Unstructured, error) {
	var all []*unstructured.Unstructured
	for _, file := range chart.CRDObjects() {
		objects, err := Objects(string(file.File.Data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		all = append(all, objects...)
	}
	return all, nil
}

// applyCRDs applies the CRDs of the chart's crds/ folder. Like Flux, it passes over anything else in there.
func (h *helm) applyCRDs(ctx context.Context, chart *chartv2.Chart, policy helmv2.CRDsPolicy) error {
	objects, err := crdFolder(chart)
	if err != nil || policy == helmv2.Skip {
		return err
	}
	for _, crd := range objects {
		if crd.GetKind() != "CustomResourceDefinition" {
			continue
		}
		crd.SetLabels(labels.Merge(crd.GetLabels(), labels.Set(originLabels(h.hr))))
		if policy == helmv2.CreateReplace {
			err = h.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(crd), client.FieldOwner(fieldOwner), client.ForceOwnership)
		} else {
			err = client.IgnoreAlreadyExists(h.client.Create(ctx, crd))
		}
		if err == nil {
			err = h.awaitCRD(ctx, crd.GetName())
		}
		if err != nil {
			return fmt.Errorf("applying the CustomResourceDefinition %s: %w", crd.GetName(), err)
		}
	}
	return nil
}

// awaitCRD waits for discovery too, which trails the Established condition.
func (h *helm) awaitCRD(ctx context.Context, name string) error {
	return wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		var crd apiextensionsv1.CustomResourceDefinition
		if err := h.client.Get(ctx, client.ObjectKey{Name: name}, &crd); err != nil {
			return false, err
		}
		h.mapper.Reset()
		_, err := h.mapper.RESTMapping(schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind})
		return err == nil && apihelpers.IsCRDConditionTrue(&crd, apiextensionsv1.Established), nil
	})
}

// inventory keeps Flux's quirks: no hooks, all of crds/, and any namespace that a template gave.
func (h *helm) inventory(record *releasev1.Release, chart *chartv2.Chart) (*helmv2.ResourceInventory, error) {
	objects, err := Objects(record.Manifest)
	if err != nil {
		return nil, err
	}
	for _, obj := range objects {
		if namespaced, err := h.client.IsObjectNamespaced(obj); err == nil && namespaced && obj.GetNamespace() == "" {
			obj.SetNamespace(record.Namespace)
		}
	}
	crds, err := crdFolder(chart)
	if err != nil {
		return nil, err
	}
	inventory := &helmv2.ResourceInventory{Entries: []helmv2.ResourceRef{}}
	for _, obj := range append(objects, crds...) {
		inventory.Entries = append(inventory.Entries, helmv2.ResourceRef{
			ID:      object.UnstructuredToObjMetadata(obj).String(),
			Version: obj.GroupVersionKind().Version,
		})
	}
	return inventory, nil
}
