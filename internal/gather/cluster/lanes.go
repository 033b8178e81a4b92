// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"sync"
)

// requestSlots bounds the requests under way for one resource, watches apart.
const requestSlots = 8

// lanes queue the requests of each resource apart, so that one whose webhook
// or aggregated API hangs holds no request for another.
type lanes struct {
	mu     sync.Mutex
	byName map[string]*lane
}

type lane struct {
	slots chan struct{}
	// users counts the requests that have a slot or wait for one.
	users int
}

// run calls do when the named lane has a free slot.
func (l *lanes) run(ctx context.Context, name string, do func() error) error {
	l.mu.Lock()
	ours := l.byName[name]
	if ours == nil {
		ours = &lane{slots: make(chan struct{}, requestSlots)}
		l.byName[name] = ours
	}
	ours.users++
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		ours.users--
		if ours.users == 0 {
			delete(l.byName, name)
		}
	}()

	select {
	case ours.slots <- struct{}{}:
		defer func() { <-ours.slots }()
		return do()
	case <-ctx.Done():
		return ctx.Err()
	}
}
