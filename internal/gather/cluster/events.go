// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
)

// maxEvents is more than an object has: Kubernetes merges its repeated Events.
const maxEvents = 500

// Event is what happened to an object, without its details.
type Event struct {
	// UID is the object's.
	UID             types.UID
	Reason, Message string
	Warning         bool
	// At is its last occurrence, in whole seconds.
	At time.Time
}

func eventsIn(namespace string) Scope {
	return Scope{Resource: Builtin("", "Event", "events"), Namespace: namespace}
}

// EventsOf lists the Events of all objects of a kind and name, live, oldest first.
func (f *Follower) EventsOf(ctx context.Context, kind, namespace, name string) ([]Event, error) {
	scope := eventsIn(namespace)
	about := fields.AndSelectors(fields.OneTermEqualSelector("involvedObject.kind", kind), fields.OneTermEqualSelector("involvedObject.name", name))
	request := f.request(scope, "").Param("fieldSelector", about.String()).Param("limit", strconv.Itoa(maxEvents))
	var events []Event
	err := f.do(ctx, scope.resourceName(), requestTimeout, request, scope.action("list"), func(body decoder) error {
		var list struct{ Items []json.RawMessage }
		if err := body.next(&list); err != nil {
			return err
		}
		for _, item := range list.Items[:min(len(list.Items), maxEvents)] {
			var e corev1.Event
			if err := json.Unmarshal(item, &e); err != nil {
				return err
			}
			at := e.LastTimestamp
			if at.IsZero() {
				at = e.CreationTimestamp
			}
			events = append(events, Event{e.InvolvedObject.UID, e.Reason, e.Message, e.Type == corev1.EventTypeWarning, at.Time})
		}
		return nil
	})
	f.note(func(g *Gaps) { g.Poll, g.Failed = g.Poll || err != nil && !Refused(err), g.Failed || err != nil })
	// An Event's name ends in the time of its making, so the server's order breaks ties.
	slices.SortStableFunc(events, func(a, b Event) int { return a.At.Compare(b.At) })
	return events, err
}
