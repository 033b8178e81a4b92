// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// listAbove is the number of live reads above which one list is cheaper.
const listAbove = 8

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
		if g.move(ctx, o) {
			failures[o.stream] = o.stream.failure()
		}
		if err := failures[o.stream]; err != nil {
			g.follower.unwatched(o.stream, err)
		}
	}
	return seen
}

// refresh brings an object up to date without a request, or reports that it cannot.
func (g *group[T]) refresh(ctx context.Context, o *followed[T], watched bool) bool {
	pass := g.follower.pass
	dirty := o.dirty.Swap(false)
	fresh := !o.asOf.IsZero() && !o.asOf.Before(pass.NotBefore)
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

func (g *group[T]) readLive(ctx context.Context, objects []*followed[T]) {
	started := time.Now()
	if len(objects) > listAbove && (g.scope.MetadataOnly || g.scope.Plural != "secrets") {
		objects = g.readByList(ctx, objects, started)
	}
	var err error
	for _, o := range objects {
		var raw *rawObject
		// Permissions can differ by name; any other fault is the same for all.
		if err == nil || hasCode(err, http.StatusForbidden) {
			raw, err = g.follower.get(ctx, g.scope, o.name)
		}
		if raw == nil {
			o.Seen, o.resourceVersion, o.asOf, o.labelled = Seen[T]{Final: g.final(ctx, o), Err: err}, "", started, false
			continue
		}
		g.record(ctx, o, entry{raw.ResourceVersion, raw.body}, started)
	}
}

// final digests the state in which an object was deleted. A Job with a short
// TTL finishes and goes between two passes.
func (g *group[T]) final(ctx context.Context, o *followed[T]) *T {
	body := o.final.Swap(nil)
	if body == nil {
		return o.Final
	}
	object, err := decode(g.scope.Resource, *body)
	if err != nil {
		return nil
	}
	return new(g.digester.Digest(ctx, object, nil, false))
}

// readByList reads what one list shows, and returns the rest.
func (g *group[T]) readByList(ctx context.Context, objects []*followed[T], started time.Time) (rest []*followed[T]) {
	scope := g.scope
	if scope.Selector == HelmLabel {
		scope.Selector += "=" + g.follower.pass.Release
	}
	listed := make(map[string]entry, len(objects))
	// What a failed list leaves out is read by name, which reports the fault.
	_, _ = g.follower.list(ctx, scope, func(raw rawObject) {
		if g.objects[raw.Name] != nil {
			listed[raw.Name] = entry{raw.ResourceVersion, raw.body}
		}
	})
	for _, o := range objects {
		if e, ok := listed[o.name]; ok {
			g.record(ctx, o, e, started)
		} else {
			rest = append(rest, o)
		}
	}
	return rest
}

func (g *group[T]) record(ctx context.Context, o *followed[T], e entry, asOf time.Time) {
	unbroken := !o.asOf.Before(g.follower.pass.NotBefore)
	o.asOf = asOf
	o.final.Store(nil)
	if o.Value != nil && e.resourceVersion != "" && e.resourceVersion == o.resourceVersion {
		return
	}
	object, err := decode(g.scope.Resource, e.body)
	if err != nil {
		o.Seen, o.resourceVersion = Seen[T]{Err: err}, ""
		return
	}
	value := g.digester.Digest(ctx, object, o.Value, unbroken)
	if err := ctx.Err(); err != nil {
		// The digest may have been cut short; it must not be remembered.
		o.Seen, o.resourceVersion, o.asOf = Seen[T]{Err: err}, "", time.Time{}
		return
	}
	o.Seen, o.resourceVersion = Seen[T]{Value: &value}, e.resourceVersion
	_, o.labelled = object.GetLabels()[HelmLabel]
}

// move puts an object on the stream that will show its next change.
func (g *group[T]) move(ctx context.Context, o *followed[T]) (moved bool) {
	to := g.shared
	if g.scope.Selector == HelmLabel && !o.labelled {
		if g.fallback == nil {
			g.fallback = g.follower.join(Scope{Resource: g.scope.Resource, Namespace: g.scope.Namespace, MetadataOnly: true})
			g.fallback.await(ctx)
		}
		to = g.fallback
	}
	if to == o.stream {
		return false
	}
	to.follow(g.key(o), &o.signal)
	o.stream.unfollow(g.key(o), &o.signal)
	o.stream = to
	// A change may have passed between the read and the move.
	if e, state := to.take(g.key(o)); state.err == nil && e.resourceVersion != o.resourceVersion {
		o.raise()
	}
	return true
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
