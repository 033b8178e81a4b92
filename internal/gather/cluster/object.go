// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"unique"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// Digester reduces an object to what its reader needs, so that whole objects
// are not kept. It must be comparable: another digester reads the object anew.
type Digester[T any] interface {
	// Digest is called for each change, and at each Refresh. previous is the last
	// digest of the same name, if any.
	Digest(ctx context.Context, object *unstructured.Unstructured, previous *T) T
}

// Comparer may be implemented by a digest with parts whose change needs no pass.
type Comparer[T any] interface{ Like(other *T) bool }

// Seen is the state of one object.
type Seen[T any] struct {
	// Value is nil if the object is missing or could not be read.
	Value *T
	// Final is the state in which a missing object was deleted, if a watch showed it.
	// A Job with a short TTL finishes and goes between two passes.
	Final *T
	Err   error
}

// object is all that is kept of one followed object.
type object[T any] struct {
	subscription
	// labelled says that the object was last seen with HelmLabel.
	labelled bool
	// digestedIn is the last pass that digested a live read.
	digestedIn      uint32
	resourceVersion string
	Seen[T]
}

var errInternal = errors.New("internal error; the controller's log has the details")

// Read returns the state of the named objects, and follows them until a pass
// ends that did not read them. The scope's selector says which shared watch is
// expected to cover them; an object that lacks HelmLabel is followed anyway.
func Read[T any](ctx context.Context, f *Follower, scope Scope, digester Digester[T], names []string) []Seen[T] {
	objects := follow[T](f, query{scope, digester}, names)
	var stale []*object[T]
	for _, o := range objects {
		if o.needsRead(o.Err != nil) {
			stale = append(stale, o)
		}
	}
	for len(stale) > 0 {
		for _, o := range stale {
			o.watch.awaitFirstAttempt(ctx)
		}
		readLive(ctx, f, scope, stale)
		// One that moves to another watch may have changed before it began to listen there.
		stale = slices.DeleteFunc(stale, func(o *object[T]) bool { return !o.moveToItsWatch() })
	}

	seen := make([]Seen[T], len(objects))
	var checked *watch
	for i, o := range objects {
		if seen[i] = o.Seen; o.Err != nil {
			f.note(func(g *Gaps) { g.Poll = true })
		} else if o.watch != checked {
			checked = o.watch
			f.noteUnwatched(checked)
		}
	}
	return seen
}

// ReadOne is Read for one object.
func ReadOne[T any](ctx context.Context, f *Follower, scope Scope, digester Digester[T], name string) Seen[T] {
	return Read(ctx, f, scope, digester, []string{name})[0]
}

// follow returns the follower's objects of these names, and subscribes the new ones.
func follow[T any](f *Follower, q query, names []string) []*object[T] {
	handle, objects := unique.Make(q), make([]*object[T], len(names))
	f.mu.Lock()
	defer f.mu.Unlock()
	for i, name := range names {
		key := followKey{handle, name}
		o, known := f.followed[key].(*object[T])
		if !known {
			o = &object[T]{subscription: subscription{followKey: key, follower: f}, labelled: true}
			f.subscribe(o, o.watchScope())
			f.followed[key] = o
		}
		objects[i] = o
	}
	return objects
}

// watchScope returns the watch that will show the object's next change.
func (o *object[T]) watchScope() Scope {
	scope := o.query.Value().Scope
	if scope.Selector != HelmLabel || !o.labelled {
		return Scope{Resource: scope.Resource, Namespace: scope.Namespace, MetadataOnly: true}
	}
	// Other releases' Secrets and CRDs are too sensitive and too large to stream.
	scope.MetadataOnly = scope.MetadataOnly || scope.Plural == "secrets" || scope.Plural == "customresourcedefinitions"
	return o.follower.widest(scope)
}

// moveToItsWatch reports whether the object had to move.
func (o *object[T]) moveToItsWatch() bool {
	from, to := o.watch, o.watchScope()
	if o.Err != nil || from.scope == to {
		return false
	}
	o.follower.subscribe(o, to)
	from.remove(o)
	return true
}

func (o *object[T]) hear(e event) {
	if e.metadataOnly && !o.query.Value().MetadataOnly {
		e.rawObject = rawObject{Member: Member{ResourceVersion: e.ResourceVersion[:min(len(e.ResourceVersion), maxVersionBytes)]}}
	}
	o.follower.post(o, e)
}

func (o *object[T]) apply(ctx context.Context, e event) (changed bool) {
	order, err := resourceversion.CompareResourceVersion(e.ResourceVersion, o.resourceVersion)
	switch before := *o; {
	case e.deleted && e.body != nil && (err != nil || order > 0):
		// The object may only have lost the watch's label, so it is read as well.
		o.Final, _ = o.digest(ctx, e.body, nil)
	case e.afterGap:
		// After a restore of etcd, a newer state can have a lower version.
		if !e.deleted && e.ResourceVersion == o.resourceVersion && o.Err == nil {
			return false
		}
	case err == nil && order <= 0:
		return false
	case err == nil && o.fresh && !e.deleted && e.body != nil:
		o.record(ctx, e.rawObject)
		o.fresh = o.labelled == before.labelled
		return !o.fresh || o.Value == nil || !alike(before.Value, o.Value)
	}
	o.fresh = false
	return true
}

func alike[T any](a, b *T) bool {
	if comparer, ok := any(a).(Comparer[T]); ok {
		return comparer.Like(b)
	}
	return reflect.DeepEqual(a, b)
}

// record stores a state of the object.
func (o *object[T]) record(ctx context.Context, raw rawObject) {
	value, err := o.digest(ctx, raw.body, o.Value)
	if err != nil {
		o.Seen, o.resourceVersion = Seen[T]{Err: err}, ""
		return
	}
	o.Seen, o.resourceVersion = Seen[T]{Value: value}, raw.ResourceVersion
	_, o.labelled = raw.Labels[HelmLabel]
}

// digest contains a panic: it runs on what tenants write, in goroutines whose
// callers cannot recover for it.
func (o *object[T]) digest(ctx context.Context, body []byte, previous *T) (value *T, err error) {
	q := o.query.Value()
	defer func() {
		if cause := recover(); cause != nil {
			value, err = nil, errInternal
			logr.FromContextOrDiscard(ctx).Error(fmt.Errorf("%v", cause), "judging an object",
				"kind", q.Kind, "object", o.name, "stack", string(debug.Stack()))
		}
	}()
	memory := &claim{budget: o.follower.memory}
	defer memory.release()
	decoded, err := o.follower.decode(q.Scope, body, memory)
	if err != nil {
		return nil, err
	}
	value = new(q.digester.(Digester[T]).Digest(ctx, decoded, previous))
	if ctx.Err() != nil {
		// The digest may have been cut short.
		return nil, ctx.Err()
	}
	return value, nil
}
