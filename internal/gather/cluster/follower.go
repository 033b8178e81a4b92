// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
	"unique"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// HelmLabel is the label that helm-controller puts on what it renders. Watches
// select on its existence; the inventory decides what belongs to a release.
const HelmLabel = "helm.toolkit.fluxcd.io/name"

// Follower reads objects in passes, and keeps watching what the last pass read.
//
// Whatever it returns began as a live read. It listens to a watch first, reads
// next, and then takes only the events that are newer than that read. A watch can
// lag without bound, so a caller who needs today's state asks for a Refresh.
//
// Within a pass, different scopes may be read concurrently.
type Follower struct {
	*Connection
	changed func()
	release func()

	pass       Pass
	passNumber uint32
	// refreshedAt is when the first pass, or the last with Refresh, began.
	refreshedAt time.Time

	mu       sync.Mutex
	followed map[followKey]followed
	gaps     Gaps

	// Watches fill the inbox while they hold their own lock, so it has a lock apart.
	inboxMu sync.Mutex
	inbox   map[followed]event
	bodies  claim
}

// Pass says what one pass reads live, besides what is new or has changed.
type Pass struct {
	// Refresh reads everything.
	Refresh bool
	// Poll reads what no watch covers, and what could not be read before.
	Poll bool
	// Release is the value of HelmLabel on the release's objects.
	Release string
}

// Gaps is what a pass could not leave to watches.
type Gaps struct {
	// Poll says that a later pass is needed although no watch may ask for one.
	Poll bool
	// Failed says that a request of this pass failed or was refused.
	Failed bool
	// Unwatched names the resources that may be read but not watched.
	Unwatched []string
}

// followed is an object or a selection.
type followed interface {
	base() *subscription
	// hear is called by the watch, and must not block.
	hear(event)
	// apply takes in an event from the inbox, and reports whether a pass would now read something else.
	apply(context.Context, event) bool
}

// followKey is small, because a follower has one for each object.
type followKey struct {
	// query is interned, since the releases of a namespace repeat the same few.
	query unique.Handle[query]
	name  string
}

// query is a scope and how it is read. The digester is a Digester, or nil for a selection.
type query struct {
	Scope
	digester any
}

// subscription is what objects and selections have in common.
type subscription struct {
	followKey
	follower *Follower
	watch    *watch
	lastPass uint32
	// fresh is false until a live read, and again once the next pass needs one.
	fresh bool
}

func (s *subscription) base() *subscription { return s }

// needsRead also notes that this pass wants the subscription. failed says that its
// last read failed: a watch outlives a revoked permission, so only a read ends an error.
func (s *subscription) needsRead(failed bool) bool {
	f := s.follower
	first := s.lastPass != f.passNumber
	s.lastPass = f.passNumber
	return !s.fresh || first && f.pass.Poll && (failed || s.watch.down())
}

// Begin starts a pass.
func (f *Follower) Begin(ctx context.Context, pass Pass) {
	f.Update(ctx)
	f.pass, f.gaps = pass, Gaps{}
	f.passNumber++
	if pass.Refresh || f.refreshedAt.IsZero() {
		f.Refresh()
	}
}

// Refresh makes the rest of this pass read everything live.
func (f *Follower) Refresh() {
	f.refreshedAt, f.pass.Refresh = time.Now(), true
	for _, item := range f.followed {
		item.base().fresh = false
	}
}

// End finishes a pass, and stops following what it did not read.
func (f *Follower) End() Gaps {
	for key, item := range f.followed {
		if s := item.base(); s.lastPass != f.passNumber {
			s.watch.remove(item)
			delete(f.followed, key)
		}
	}
	slices.Sort(f.gaps.Unwatched)
	return f.gaps
}

// Close stops following, and gives up the connection.
func (f *Follower) Close() {
	f.passNumber++
	f.End()
	f.takeInbox()
	f.release()
}

// Update takes in what the watches have delivered, at the cost of those events
// alone and with no request. It reports whether a pass would read something new.
func (f *Follower) Update(ctx context.Context) (changed bool) {
	for item, e := range f.takeInbox() {
		changed = item.apply(ctx, e) || changed
	}
	return changed
}

// post keeps only the last event for each item.
func (f *Follower) post(to followed, e event) {
	f.inboxMu.Lock()
	defer f.inboxMu.Unlock()
	if f.inbox == nil {
		f.inbox = map[followed]event{}
		f.changed()
	}
	earlier := f.inbox[to]
	afterGap := e.afterGap || earlier.afterGap
	if e.afterGap && earlier.deleted {
		// It has the last state of an object that no list can show any more.
		e = earlier
	}
	e.afterGap = afterGap
	f.bodies.add(-earlier.cost())
	// An event that finds no room only costs a read.
	if !f.bodies.add(e.cost()) {
		e = event{afterGap: true, deleted: true}
	}
	f.inbox[to] = e
}

func (f *Follower) takeInbox() map[followed]event {
	f.inboxMu.Lock()
	defer f.inboxMu.Unlock()
	inbox := f.inbox
	f.inbox = nil
	f.bodies.release()
	return inbox
}

// Resolve finds how the cluster serves a kind, in its own version if possible.
func (f *Follower) Resolve(ctx context.Context, gvk schema.GroupVersionKind) (Resource, error) {
	res, err := f.resolve(ctx, gvk)
	f.noteRead(err)
	return res, err
}

// noteRead notes the result of a request. No watch tells when an error ends.
func (f *Follower) noteRead(err error) {
	if err != nil {
		f.note(func(g *Gaps) { g.Poll, g.Failed = true, g.Failed || !errors.Is(err, ErrKindNotServed) })
	}
}

// noteUnwatched asks for polling if a watch is down, and names it if it was refused.
func (f *Follower) noteUnwatched(w *watch) {
	if !w.down() {
		return
	}
	refused := w.refused()
	f.note(func(g *Gaps) {
		g.Poll = true
		// Helm itself needs no right to watch its records, so a lack of it is no news.
		if refused && w.scope.Selector != helmRecords && !slices.Contains(g.Unwatched, w.scope.Plural) {
			g.Unwatched = append(g.Unwatched, w.scope.Plural)
		}
	})
}

func (f *Follower) note(change func(*Gaps)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&f.gaps)
}
