// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// group follows named objects of one kind and namespace.
type group[T any] struct {
	follower *Follower
	scope    Scope
	digester Digester[T]
	objects  map[string]*followed[T]
	// shared covers the scope's selector. fallback covers the whole namespace,
	// and is joined only while an object is missing or lacks HelmLabel.
	shared, fallback *stream
}

type followed[T any] struct {
	signal
	Seen[T]
	name            string
	resourceVersion string
	// asOf is a time that the state is known to be no older than.
	asOf   time.Time
	number uint64
	stream *stream
	// labelled says that the object was last seen with HelmLabel.
	labelled bool
}

func newGroup[T any](f *Follower, scope Scope, digester Digester[T]) *group[T] {
	shared := scope
	if shared.Selector == HelmLabel && !f.perNamespace {
		shared.Namespace = ""
	}
	// Other releases' Secrets and CRDs are too sensitive and too large to stream.
	if shared.Selector != HelmLabel || scope.Plural == "secrets" || scope.Plural == "customresourcedefinitions" {
		shared.MetadataOnly = true
	}
	return &group[T]{follower: f, scope: scope, digester: digester, objects: map[string]*followed[T]{}, shared: f.join(shared)}
}

func (g *group[T]) key(o *followed[T]) types.NamespacedName {
	return types.NamespacedName{Namespace: g.scope.Namespace, Name: o.name}
}

func (g *group[T]) read(ctx context.Context, names []string) []Seen[T] {
	g.shared.await(ctx)
	failures := map[*stream]error{g.shared: g.shared.failure()}
	if g.fallback != nil {
		failures[g.fallback] = g.fallback.failure()
	}
	var live []*followed[T]
	for _, name := range names {
		o := g.objects[name]
		if o == nil {
			o = &followed[T]{name: name, stream: g.shared}
			o.changed = g.follower.changed
			g.objects[name] = o
			g.shared.follow(g.key(o), &o.signal)
		}
		o.number = g.follower.number
		if !g.refresh(ctx, o, failures[o.stream] == nil) {
			live = append(live, o)
		}
	}
	g.readLive(ctx, live)

	seen := make([]Seen[T], len(names))
	for i, name := range names {
		o := g.objects[name]
		if seen[i] = o.Seen; o.Err != nil {
			g.follower.Poll()
			continue
		}
		g.move(ctx, o)
		// Asked again, since a stream that failed before o joined it told nobody.
		if o.stream.failure() != nil {
			g.follower.unwatched(o.stream)
		}
	}
	return seen
}

// refresh brings an object up to date without a request, or reports that it cannot.
func (g *group[T]) refresh(ctx context.Context, o *followed[T], watched bool) bool {
	pass := g.follower.pass
	dirty := o.dirty.Swap(false)
	fresh := !o.asOf.IsZero() && !o.asOf.Before(pass.NotBefore)
	if d, ok := any(o.Value).(Doubter); ok && !fresh && o.Value != nil && d.InDoubt() {
		o.resourceVersion = ""
		return false
	}
	// A watch outlives a revoked permission, so only a live read ends an error.
	if !watched || o.Err != nil {
		return fresh && !dirty && !o.asOf.Before(pass.PolledSince)
	}
	if fresh && !dirty {
		return true
	}
	e, state := o.stream.take(g.key(o))
	asOf := o.asOf
	switch {
	case state.err != nil, e.resourceVersion == "":
		return false
	case state.listedAt.After(o.asOf) && !state.listedAt.Before(pass.NotBefore):
		// A live read that began before the list can have ended after it.
		if order, err := resourceversion.CompareResourceVersion(e.resourceVersion, o.resourceVersion); err == nil && order < 0 {
			return false
		}
		asOf = state.listedAt
	case !fresh, o.Value == nil:
		return false
	default:
		order, err := resourceversion.CompareResourceVersion(e.resourceVersion, o.resourceVersion)
		if err != nil || order <= 0 {
			// The watch is catching up with a live read.
			return err == nil
		}
	}
	if e.resourceVersion != o.resourceVersion && (e.body == nil || o.stream.scope.MetadataOnly && !g.scope.MetadataOnly) {
		return false
	}
	g.record(ctx, o, e, asOf)
	return true
}

// move puts an object on the stream that will show its next change.
func (g *group[T]) move(ctx context.Context, o *followed[T]) {
	to := g.shared
	if g.scope.Selector == HelmLabel && !o.labelled {
		if g.fallback == nil {
			g.fallback = g.follower.join(Scope{Resource: g.scope.Resource, Namespace: g.scope.Namespace, MetadataOnly: true})
			g.fallback.await(ctx)
		}
		to = g.fallback
	}
	if to == o.stream {
		return
	}
	to.follow(g.key(o), &o.signal)
	o.stream.unfollow(g.key(o), &o.signal)
	o.stream = to
	// A change may have passed between the read and the move.
	if e, state := to.take(g.key(o)); state.err == nil && e.resourceVersion != o.resourceVersion {
		o.raise()
	}
}

func (g *group[T]) sweep(number uint64) bool {
	fallbackUsed := false
	for name, o := range g.objects {
		if o.number != number {
			o.stream.unfollow(g.key(o), &o.signal)
			delete(g.objects, name)
		} else if o.stream == g.fallback {
			fallbackUsed = true
		}
	}
	if g.fallback != nil && !fallbackUsed {
		g.fallback.leave()
		g.fallback = nil
	}
	if len(g.objects) == 0 {
		g.shared.leave()
	}
	return len(g.objects) > 0
}
