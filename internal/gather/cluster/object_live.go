// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"maps"
)

// listAbove is the number of objects above which a list of their whole namespace is cheaper than reading each.
const listAbove = 8

// readLive reads objects of one scope with few requests. What a list leaves out is
// read by name, which also reports why a list failed.
func readLive[T any](ctx context.Context, f *Follower, scope Scope, objects []*object[T]) {
	byName := make(map[string]*object[T], len(objects))
	for _, o := range objects {
		byName[o.name] = o
	}
	switch {
	case scope.Selector == HelmLabel && len(byName) > 1:
		ours := scope
		ours.Selector += "=" + f.pass.Release
		readByList(ctx, f, ours, byName)
	case len(byName) > listAbove && (scope.MetadataOnly || scope.Plural != "secrets"):
		readByList(ctx, f, scope, byName)
	}
	if len(byName) > listAbove {
		findMissing(ctx, f, scope, byName)
	}

	var err error
	for _, o := range byName {
		var raw *rawObject
		// Permissions can differ by name; any other fault is the same for all.
		if err == nil || Refused(err) {
			raw, err = f.get(ctx, scope, o.name)
			f.noteRead(err)
		}
		o.found(ctx, raw, err)
	}
}

// readByList takes the objects that one list shows out of wanted.
func readByList[T any](ctx context.Context, f *Follower, scope Scope, wanted map[string]*object[T]) {
	// They are digested after the request, so that a costly rule holds none of its slots.
	var listed []rawObject
	memory := &claim{budget: f.pool.bodies}
	defer memory.release()
	_, _ = f.list(ctx, scope, func(raw rawObject) error {
		if wanted[raw.Name] != nil && memory.add(raw.cost()) {
			listed = append(listed, raw)
		}
		return nil
	})
	for _, raw := range listed {
		if o := wanted[raw.Name]; o != nil {
			o.found(ctx, &raw, nil)
			delete(wanted, raw.Name)
		}
	}
}

// findMissing takes the objects that do not exist out of wanted.
func findMissing[T any](ctx context.Context, f *Follower, scope Scope, wanted map[string]*object[T]) {
	missing := maps.Clone(wanted)
	_, err := f.list(ctx, Scope{Resource: scope.Resource, Namespace: scope.Namespace, MetadataOnly: true}, func(raw rawObject) error {
		delete(missing, raw.Name)
		return nil
	})
	if err != nil {
		return
	}
	for name, o := range missing {
		o.found(ctx, nil, nil)
		delete(wanted, name)
	}
}

// found stores the answer to a live read. raw is nil if the object is missing or could not be read.
// A Refresh digests an unchanged object again, so that a rule which once ran out of time does not fail for good.
func (o *object[T]) found(ctx context.Context, raw *rawObject, err error) {
	switch o.fresh = true; {
	case raw == nil:
		o.Seen, o.resourceVersion, o.labelled = Seen[T]{Final: o.Final, Err: err}, "", false
	case o.Value == nil || raw.ResourceVersion == "" || raw.ResourceVersion != o.resourceVersion || o.follower.pass.Refresh && o.digestedIn != o.follower.passNumber:
		o.digestedIn = o.follower.passNumber
		o.record(ctx, *raw)
	}
}
