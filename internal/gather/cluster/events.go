// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/fluxaddons/helm-health-controller/internal/judge"
)

const (
	// maxEvents is more than an object has: Kubernetes merges its repeated Events.
	maxEvents = 500

	// warningsEvery is how long one list of a namespace's Warning Events serves all who ask.
	warningsEvery = 4 * time.Second
	// warningsRefusedFor is the same after a refusal.
	warningsRefusedFor = 30 * time.Second
	warningsTimeout    = 3 * time.Second
	// warningsKept is how long a list that nobody asks for is kept.
	warningsKept = time.Minute
	maxWarnings  = 2000
)

// EventsOf lists the Events of all objects of a kind and name, live.
func (f *Follower) EventsOf(ctx context.Context, kind, namespace, name string) ([]corev1.Event, error) {
	events, err := f.listEvents(ctx, namespace, fields.Set{"involvedObject.kind": kind, "involvedObject.name": name}, maxEvents, requestTimeout)
	f.note(func(g *Gaps) { g.Poll, g.Failed = g.Poll || err != nil && !Refused(err), g.Failed || err != nil })
	return events, err
}

// warningList is the last list of one namespace.
type warningList struct {
	until    time.Time
	warnings []judge.Warning
	expiry   *time.Timer
}

// Warnings returns the Warning Events of a namespace, and when to ask again. The
// result is shared, and must not be changed. They are polled because a watch
// would wake its users at each repeat. They only add detail, so a refusal gives
// none, and any other failure gives the last list.
func (c *Connection) Warnings(ctx context.Context, namespace string) (warnings []judge.Warning, until time.Time) {
	list, unlock := c.warnings.lock(namespace)
	defer unlock()
	if time.Now().Before(list.until) {
		return list.warnings, list.until
	}
	if list.expiry == nil {
		list.expiry = time.AfterFunc(warningsKept, func() { c.warnings.forget(namespace) })
	}
	list.expiry.Reset(warningsKept)

	events, err := c.listEvents(ctx, namespace, fields.Set{"type": corev1.EventTypeWarning}, maxWarnings, warningsTimeout)
	for i := range events {
		warnings = append(warnings, judge.WarningOf(&events[i]))
	}
	list.until = time.Now().Add(warningsEvery)
	if Refused(err) {
		list.warnings, list.until = nil, time.Now().Add(warningsRefusedFor)
	} else if err == nil {
		list.warnings = warnings
	}
	return list.warnings, list.until
}

// listEvents reads one page, under the size limit of a single object.
func (c *Connection) listEvents(ctx context.Context, namespace string, selector fields.Set, limit int, timeout time.Duration) (events []corev1.Event, err error) {
	scope := Scope{Resource: Builtin("", "Event", "events"), Namespace: namespace}
	request := c.request(scope, "").Param("fieldSelector", selector.AsSelector().String()).Param("limit", strconv.Itoa(limit))
	err = c.do(ctx, scope.resourceName(), timeout, request, scope.action("list"), func(body decoder) error {
		var list struct{ Items []json.RawMessage }
		err := body.next(&list)
		// A server need not keep to the limit.
		events = make([]corev1.Event, min(len(list.Items), limit))
		for i := 0; i < len(events) && err == nil; i++ {
			err = json.Unmarshal(list.Items[i], &events[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return events, nil
}
