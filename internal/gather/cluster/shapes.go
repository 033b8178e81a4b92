// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/judge/health"
)

// shapes holds what one cluster's CRDs say, for the kinds that were asked about.
type shapes = shared[schema.GroupVersionKind, knownShape]

type knownShape struct {
	asOf time.Time
	// err is why the last attempt failed.
	err error
	// resourceVersion is the CRD's, or empty if the shape did not come from it.
	resourceVersion string
	shape           *health.Shape
}

// Shape returns what a kind's CRD says of its status, or nil if the kind has no
// CRD. The pointer stays the same for as long as the shape does.
//
// In its own cluster the pool reads the CRD as itself, once for all identities:
// tenants may seldom read CRDs, and the API server shows them the schema anyway.
func (f *Follower) Shape(ctx context.Context, res Resource) (*health.Shape, error) {
	known, unlock := f.shapes.lock(res.GroupVersionKind)
	defer unlock()
	if known.asOf.Before(f.refreshedAt) || known.err != nil {
		known.asOf = time.Now()
		if known.err = f.readCRD(ctx, res, known); Refused(known.err) {
			known.err = f.readSchema(ctx, res, known)
		}
		f.noteRead(known.err)
	}
	return known.shape, known.err
}

func (k *knownShape) set(shape health.Shape, resourceVersion string) {
	if k.shape == nil || !k.shape.Equal(shape) {
		k.shape = &shape
	}
	k.resourceVersion = resourceVersion
}

// readCRD leaves the shape alone if the kind has no CRD, as one of an aggregated API has not.
func (f *Follower) readCRD(ctx context.Context, res Resource, known *knownShape) error {
	reader := f
	if f.shapes == &f.pool.localShapes {
		own, err := f.pool.Follow(Identity{}, func() {})
		if err != nil {
			return err
		}
		defer own.Close()
		reader = own
	}
	name := res.Plural + "." + res.Group
	crds := Scope{Resource: Builtin("apiextensions.k8s.io", "CustomResourceDefinition", "customresourcedefinitions")}
	if known.resourceVersion != "" {
		// A CRD can be a megabyte, and seldom changes.
		crds.MetadataOnly = true
		if crd, err := reader.Get(ctx, crds, name); crd == nil || crd.GetResourceVersion() == known.resourceVersion {
			return err
		}
		crds.MetadataOnly = false
	}
	crd, err := reader.Get(ctx, crds, name)
	if crd != nil {
		known.set(health.DefinitionsOf(crd)[res.GroupVersionKind].Shape, crd.GetResourceVersion())
	}
	return err
}

// errUnpublished passes, as the API server publishes a schema soon after it serves the kind.
var errUnpublished = &Error{Reason: v1alpha1.ClusterUnreachableReason, Message: "the cluster has not published the kind's schema"}

// readSchema asks for what every user may read. It has no printer columns.
func (f *Follower) readSchema(ctx context.Context, res Resource, known *knownShape) error {
	var document struct {
		Components struct{ Schemas map[string]json.RawMessage }
	}
	if err := f.discover(ctx, &document, "/openapi/v3/apis", res.Group, res.Version); err != nil && !errors.Is(err, ErrKindNotServed) {
		return err
	}
	// A CRD's schema is named after its group, backwards.
	name := strings.Split(res.Group, ".")
	slices.Reverse(name)
	var root map[string]any
	if json.Unmarshal(document.Components.Schemas[strings.Join(append(name, res.Version, res.Kind), ".")], &root) != nil {
		return errUnpublished
	}
	known.set(health.ShapeOfSchema(root), "")
	return nil
}
