// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/gather"
	"github.com/fluxaddons/helm-health-controller/internal/judge"
)

const (
	// A restless object costs at most passesPerSecond, after a burst.
	passesPerSecond = 20
	passesInBurst   = 10
	// firstPassWait is how long a worker waits for the first pass of a gate that it finds at a start.
	// That keeps thousands of them from reading at once, which would make them all late.
	firstPassWait = 250 * time.Millisecond
)

// runningTracker is a tracker with what it takes to run it.
type runningTracker struct {
	tracker
	key     types.NamespacedName
	ctx     context.Context
	stop    func()
	limiter *rate.Limiter
	// stepped is closed after the first step.
	stepped chan struct{}
}

// startTracker returns a tracker that goes on from what a gate's status remembers.
func (r *healthReconciler) startTracker(hrh *v1alpha1.HelmReleaseHealth) *runningTracker {
	t := &runningTracker{key: client.ObjectKeyFromObject(hrh), limiter: rate.NewLimiter(passesPerSecond, passesInBurst), stepped: make(chan struct{})}
	t.reader, t.serverReady, t.now, t.memory = r.env.New(func() { r.passes.Add(t) }), r.server.ready, time.Now, judge.Recall(&hrh.Status)
	ctx, cancel := context.WithCancel(r.lifetime)
	t.ctx, t.stop = ctx, func() {
		cancel()
		r.passes.Add(t)
	}
	return t
}

// runPasses steps each tracker that is due in a goroutine of its own. The queue
// merges requests, and never hands out a tracker that is still running.
func (r *healthReconciler) runPasses() {
	context.AfterFunc(r.lifetime, r.passes.ShutDown)
	for {
		t, shutDown := r.passes.Get()
		if shutDown {
			return
		}
		go func() {
			defer r.passes.Done(t)
			if t.limiter.Wait(t.ctx) != nil {
				t.reader.Close()
				return
			}
			isNews, next := t.safeStep()
			if isNews && t.ctx.Err() == nil {
				r.enqueue(t.key)
			}
			r.passes.AddAfter(t, time.Until(next))
		}()
	}
}

// safeStep contains a panic, as controller-runtime does for a reconcile: one
// release must not take down the gates of all others.
func (t *runningTracker) safeStep() (isNews bool, next time.Time) {
	log := ctrl.Log.WithValues("namespace", t.key.Namespace, "name", t.key.Name)
	if t.judged == 0 {
		defer close(t.stepped)
	}
	defer func() {
		if cause := recover(); cause != nil {
			err := fmt.Errorf("internal error: %v", cause)
			log.Error(err, "judging a release", "stack", string(debug.Stack()))
			// The pass may have consumed changes that it did not judge.
			t.reader.Close()
			t.mu.Lock()
			defer t.mu.Unlock()
			problem := gather.AsProblem(err)
			failed := &judge.Snapshot{Release: t.input.Release, Health: t.input.Health, Problem: problem, Storage: judge.Storage{Unreadable: problem}}
			t.report, _ = judge.Release(failed, t.memory, time.Now())
			t.nextPass = time.Now().Add(maxPoll)
			isNews, next = true, t.nextPass
		}
	}()
	return t.step(ctrl.LoggerInto(t.ctx, log))
}
