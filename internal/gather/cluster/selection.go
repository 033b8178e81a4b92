// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"unique"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// helmRecords selects the Secrets in which Helm keeps its revisions.
const helmRecords = "owner=helm"

// selection follows which objects match a selector. The members always come
// from a live list; the watch only says when to list again.
type selection struct {
	subscription
	selector labels.Selector
	err      error
	memory   claim
	// members is sorted by name, and nil while it is not known. It is written under the watch's lock.
	members []Member
}

// Select returns the objects of a scope that match a selector, and follows
// their membership, but not their content, until a pass ends that did not ask.
func (f *Follower) Select(ctx context.Context, scope Scope, selector labels.Selector) ([]Member, error) {
	return f.selection(scope, selector).read(ctx)
}

// Records returns the metadata of a Helm release's records, and follows every change to them.
// With live it lists them, whatever the watch has shown.
func (f *Follower) Records(ctx context.Context, namespace, release string, live bool) ([]Member, error) {
	s := f.selection(Scope{Resource: Secrets(), Namespace: namespace, Selector: helmRecords},
		labels.SelectorFromValidatedSet(labels.Set{"owner": "helm", "name": release}))
	s.fresh = s.fresh && !live
	return s.read(ctx)
}

func (f *Follower) selection(scope Scope, selector labels.Selector) *selection {
	scope.MetadataOnly = true
	key := followKey{unique.Make(query{Scope: scope}), selector.String()}
	f.mu.Lock()
	defer f.mu.Unlock()
	s, known := f.followed[key].(*selection)
	if !known {
		s = &selection{subscription: subscription{followKey: key, follower: f}, selector: selector, memory: claim{budget: f.memory}}
		f.subscribe(s, f.widest(scope))
		f.followed[key] = s
	}
	return s
}

func (s *selection) read(ctx context.Context) ([]Member, error) {
	f := s.follower
	if s.needsRead(s.err != nil) {
		s.watch.awaitFirstAttempt(ctx)
		s.setMembers(nil)
		scope := s.query.Value().Scope
		scope.Selector = s.name
		var members []Member
		members, s.err = f.members(ctx, scope, &s.memory)
		slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(a.Name, b.Name) })
		s.setMembers(append([]Member{}, members...))
		s.fresh = true
		f.noteRead(s.err)
	}
	if s.err != nil {
		f.note(func(g *Gaps) { g.Poll = true })
		return nil, s.err
	}
	f.noteUnwatched(s.watch)
	return s.members, nil
}

func (s *selection) setMembers(members []Member) {
	s.watch.mu.Lock()
	defer s.watch.mu.Unlock()
	s.members = members
}

func (s *selection) hear(e event) {
	if e.afterGap || s.affectedBy(e) {
		s.follower.post(s, event{})
	}
}

func (s *selection) affectedBy(e event) bool {
	at, isMember := slices.BinarySearchFunc(s.members, e.Name, func(m Member, name string) int { return cmp.Compare(m.Name, name) })
	if !isMember {
		// While a list is under way, an object that stops matching may yet be in it.
		return s.members == nil || s.selector.Matches(labels.Set(e.Labels))
	}
	was := s.members[at]
	if s.watch.scope.Selector == helmRecords {
		return e.ResourceVersion != was.ResourceVersion
	}
	return e.deleted || was.UID != e.UID || !maps.Equal(was.Labels, e.Labels) ||
		!slices.EqualFunc(was.OwnerReferences, e.OwnerReferences, func(a, b metav1.OwnerReference) bool { return a.UID == b.UID })
}

func (s *selection) apply(context.Context, event) bool {
	s.fresh = false
	return true
}
