// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"errors"
	"math/rand/v2"
	"time"
)

const (
	minWatchTimeout = 5 * time.Minute
	// maxSilence is well over the minute between an API server's bookmarks.
	maxSilence = 80 * time.Second
	// probeTimeout is that of a watch which only has to show that it can end.
	probeTimeout = 5 * time.Second
	clockSlack   = time.Second
)

var (
	errSilent   = errors.New("the watch went silent")
	errCutShort = errors.New("the server ended the watch early")
)

// liveness decides whether each watch in a row may be continued by the next, or a
// new list must come first. It reads no clock.
//
// Only a watch that the server ends on time is continued. One that ends early
// means that the server restarted, perhaps on an older copy of etcd, and a watch
// from a resourceVersion in that server's future would hang without an error.
//
// Silence is a fault once bookmarks have been coming. But an API server sends
// none while a resource is idle, so other silence gets a probe: a short watch,
// which delivers what was missed and must end on time.
type liveness struct {
	probing bool

	// These describe the present watch.
	endsAt, heardAt time.Time
	bookmarks       int
}

// begin starts a watch, and returns the timeoutSeconds to ask for.
func (l *liveness) begin(now time.Time) int64 {
	timeout := (minWatchTimeout + rand.N(minWatchTimeout)).Truncate(time.Second)
	if l.probing {
		timeout = probeTimeout
	}
	l.endsAt, l.heardAt, l.bookmarks = now.Add(timeout), now, 0
	return int64(timeout / time.Second)
}

func (l *liveness) heard(now time.Time, bookmark bool) {
	l.heardAt = now
	if bookmark {
		l.bookmarks++
	}
}

// patience is how much longer the watch may stay silent.
func (l *liveness) patience(now time.Time) time.Duration {
	return min(l.heardAt.Add(maxSilence).Sub(now), l.endsAt.Add(requestTimeout).Sub(now))
}

// ended returns nil if a watch that the server has ended may be continued.
func (l *liveness) ended(now time.Time) error {
	l.probing = false
	if now.Add(clockSlack).Before(l.endsAt) {
		return errCutShort
	}
	return nil
}

// fellSilent returns nil if a watch that has outlasted our patience may be continued.
func (l *liveness) fellSilent() error {
	// Even an idle resource gets a first bookmark.
	expected := l.probing || l.bookmarks > 1
	l.probing = true
	if expected {
		return errSilent
	}
	return nil
}
