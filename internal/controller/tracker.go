// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/fluxaddons/helm-health-controller/internal/assess"
	"github.com/fluxaddons/helm-health-controller/internal/inventory"
	"github.com/fluxaddons/helm-health-controller/internal/metrics"
)

const (
	passTimeout = 2 * time.Minute
	// Polling starts quickly, for a CRD that is about to arrive, and slows down.
	minPoll = 500 * time.Millisecond
	maxPoll = 10 * time.Second
	// Once burst passes have come in quick succession, the next ones are spaced
	// by mergeWindow, so that a restless object costs a bounded amount.
	burst       = 10
	mergeWindow = 50 * time.Millisecond
)

// finding is a report without what status has no room for.
type finding struct {
	*assess.Report
	counts metrics.Counts
}

// tracker assesses one release in a goroutine of its own, started on demand.
// A slow cluster or a costly rule therefore never occupies a worker, and an
// event that changes no verdict never reaches the queue.
type tracker struct {
	ctx     context.Context
	cancel  context.CancelFunc
	enqueue func()

	mu    sync.Mutex
	input assess.Input
	// epoch counts inputs. latest is nil until a pass on this one has finished.
	epoch          uint64
	latest         *finding
	running, again bool
	timer          *time.Timer

	// These belong to whichever goroutine is running.
	assessor               *assess.Assessor
	resyncAt, pollAt       time.Time
	notBefore, polledSince time.Time
	pollingSince, paidUpTo time.Time
}

func newTracker(ctx context.Context, env *assess.Environment, enqueue func()) *tracker {
	t := &tracker{enqueue: enqueue}
	t.ctx, t.cancel = context.WithCancel(ctx)
	t.assessor = env.New(t.poke)
	t.timer = time.AfterFunc(time.Hour, t.poke)
	return t
}

// offer returns the finding for an input. If there is none yet, it returns nil,
// and the object is enqueued when there is.
func (t *tracker) offer(in assess.Input) *finding {
	t.mu.Lock()
	defer t.mu.Unlock()
	previous := t.input
	in.NotBefore = previous.NotBefore
	if previous.Health != nil && requestedAt(in) != requestedAt(previous) {
		in.NotBefore = time.Now()
	}
	// The objects are replaced even if they are alike, to share the cache's memory.
	t.input = in
	if previous.Health == nil || !alike(previous, in) {
		t.epoch++
		t.latest = nil
		t.start()
	}
	return t.latest
}

func requestedAt(in assess.Input) string {
	value, _ := meta.ReconcileAnnotationValue(in.Health.Annotations)
	return value
}

// alike reports whether a finding for one input holds for the other.
func alike(a, b assess.Input) bool {
	return a.Health.UID == b.Health.UID && a.Health.Generation == b.Health.Generation &&
		a.SettledAt.Equal(b.SettledAt) && a.NotBefore.Equal(b.NotBefore) && slices.Equal(a.Rules, b.Rules) &&
		alikeReleases(a.Release, b.Release)
}

func alikeReleases(a, b *helmv2.HelmRelease) bool {
	if a.ResourceVersion == b.ResourceVersion && a.UID == b.UID {
		return true
	}
	x, y := a.Status.Inventory, b.Status.Inventory
	return a.UID == b.UID && a.Generation == b.Generation && a.Status.StorageNamespace == b.Status.StorageNamespace &&
		(inventory.Unsettled(a) == "") == (inventory.Unsettled(b) == "") &&
		equality.Semantic.DeepEqual(inventory.Latest(a), inventory.Latest(b)) &&
		(x == nil) == (y == nil) && (x == nil || slices.Equal(x.Entries, y.Entries))
}

// refresh drops the finding, and has everything read again.
func (t *tracker) refresh() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.input.NotBefore, t.latest = time.Now(), nil
	t.epoch++
	t.start()
}

// poke asks for a pass. Pokes during a pass merge into one more.
func (t *tracker) poke() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.start()
}

func (t *tracker) start() {
	if t.again = true; !t.running {
		t.running = true
		go t.run()
	}
}

// stop ends the tracker. Its goroutine, which owns the assessor, closes it.
func (t *tracker) stop() {
	t.cancel()
	t.poke()
}

func (t *tracker) run() {
	for {
		t.mu.Lock()
		in, epoch, again := t.input, t.epoch, t.again
		t.again, t.running = false, again
		t.mu.Unlock()
		if !again {
			return
		}
		if t.ctx.Err() != nil {
			t.timer.Stop()
			t.assessor.Close()
			continue
		}
		found := t.pass(in)

		t.mu.Lock()
		news := epoch == t.epoch && t.ctx.Err() == nil && (t.latest == nil || !sameFinding(t.latest, found))
		if news {
			t.latest = found
		}
		t.mu.Unlock()
		if news {
			t.enqueue()
		}
		t.pace()
	}
}

func sameFinding(a, b *finding) bool {
	x, y := *a.Report, *b.Report
	sameStorage := x.Storage == y.Storage || x.Storage != nil && y.Storage != nil && *x.Storage == *y.Storage
	x.Storage, y.Storage = nil, nil
	return sameStorage && a.counts == b.counts && reflect.DeepEqual(x, y)
}

// pace is a token bucket: each pass pays for mergeWindow of time.
func (t *tracker) pace() {
	now := time.Now()
	if t.paidUpTo.Before(now) {
		t.paidUpTo = now
	}
	t.paidUpTo = t.paidUpTo.Add(mergeWindow)
	time.Sleep(t.paidUpTo.Sub(now) - burst*mergeWindow)
}

func (t *tracker) pass(in assess.Input) *finding {
	started, interval := time.Now(), in.Health.Spec.GetInterval()
	if due := !t.resyncAt.IsZero() && !started.Before(t.resyncAt); due || t.resyncAt.IsZero() || t.resyncAt.Sub(started) > interval {
		if !t.resyncAt.IsZero() {
			t.notBefore = started
		}
		// A resync starts early, to end within the interval. The jitter spreads a fleet's.
		t.resyncAt = started.Add(interval - interval/10 - rand.N(interval/10+1))
	}
	if !started.Before(t.pollAt) {
		t.polledSince, t.pollAt = started, time.Time{}
	}
	if in.PolledSince = t.polledSince; t.notBefore.After(in.NotBefore) {
		in.NotBefore = t.notBefore
	}

	report := t.assess(in)
	t.schedule(report, started)

	found := &finding{Report: report, counts: metrics.Count(report.Objects)}
	report.Objects = nil
	report.Sum.Unhealthy = slices.Clone(report.Sum.Unhealthy[:min(len(report.Sum.Unhealthy), maxUnhealthy)])
	return found
}

// assess contains a panic, as controller-runtime does for a reconcile: one
// release must not take down the gates of all others.
func (t *tracker) assess(in assess.Input) (report *assess.Report) {
	defer func() {
		if cause := recover(); cause != nil {
			err := fmt.Errorf("internal error: %v", cause)
			ctrl.Log.Error(err, "assessing a release", "namespace", in.Health.Namespace, "name", in.Health.Name, "stack", string(debug.Stack()))
			// The pass may have consumed changes that it did not judge.
			t.assessor.Close()
			report = &assess.Report{Revision: inventory.Revision(in.Release), Jobs: in.Health.Status.Jobs, Problem: assess.AsProblem(err), Poll: true}
		}
	}()
	ctx, cancel := context.WithTimeout(t.ctx, passTimeout)
	defer cancel()
	log := ctrl.Log.WithValues("namespace", in.Health.Namespace, "name", in.Health.Name)
	return t.assessor.Assess(ctrl.LoggerInto(ctx, log), in)
}

func (t *tracker) schedule(report *assess.Report, started time.Time) {
	now, next := time.Now(), t.resyncAt
	switch {
	case !report.Poll:
		t.pollingSince, t.pollAt = time.Time{}, time.Time{}
	case t.pollAt.IsZero():
		if t.pollingSince.IsZero() {
			t.pollingSince = now
		}
		// A release that is slow to poll is polled less often.
		t.pollAt = now.Add(min(max(minPoll, now.Sub(t.pollingSince)/4), maxPoll) + min(2*now.Sub(started), maxPoll))
	}
	for _, at := range []time.Time{t.pollAt, report.Expires} {
		if !at.IsZero() && at.Before(next) {
			next = at
		}
	}
	t.timer.Reset(next.Sub(now))
}
