// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package controller

import (
	"sync"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"k8s.io/apimachinery/pkg/types"

	"github.com/fluxaddons/helm-health-controller/internal/gate"
)

// arrivals records when each release was first seen in its settled state. A
// read that began later is no older than that revision. Noting this in the
// event handler, before any watch on objects starts, lets the first lists serve
// every release at start-up.
type arrivals struct {
	mu   sync.Mutex
	seen map[types.UID]arrival
}

type arrival struct {
	seal string
	at   time.Time
}

// note returns zero for a release that is not settled. Two callers can hold
// different states for a moment; that only moves the time later, which is safe.
func (a *arrivals) note(hr *helmv2.HelmRelease) time.Time {
	seal := gate.SealValue(hr)
	a.mu.Lock()
	defer a.mu.Unlock()
	if seal == "" {
		delete(a.seen, hr.UID)
	} else if a.seen[hr.UID].seal != seal {
		a.seen[hr.UID] = arrival{seal, time.Now()}
	}
	return a.seen[hr.UID].at
}

func (a *arrivals) forget(uid types.UID) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.seen, uid)
}
