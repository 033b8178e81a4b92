// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"maps"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// heartbeatSlack allows for the time that a write takes, and for the clocks of two machines.
const heartbeatSlack = 10 * time.Second

// StatusChanged returns when an object's status last changed, from the object
// alone. That is the latest of its creation, its conditions' lastTransitionTime,
// and the last write to its status in managedFields. It is zero if the object has none of them.
//
// Some operators write the time into the status on every pass, so their last
// write is always recent and shows no change. If the status holds the time of
// its last write in a field such as lastHeartbeatTime or lastUpdated, that write
// counts as made when the spec was last edited. Fields that date an event, such
// as startTime or lastTransitionTime, are not heartbeats.
//
// An operator that rewrites a counter or a lastTransitionTime on every pass
// cannot be told from one whose status changes. The time comes from other machines, and may be in the future.
func StatusChanged(u *unstructured.Unstructured) time.Time {
	obj := fields(u.Object)
	var statusWritten, specWritten time.Time
	for _, entry := range obj.list("metadata", "managedFields") {
		// A time that does not parse is zero, and is never the latest.
		at, _ := time.Parse(time.RFC3339, entry.text("time"))
		owned := maps.Clone(entry.object("fieldsV1"))
		delete(owned, "f:metadata")
		if entry.text("subresource") == "status" || owned["f:status"] != nil {
			statusWritten = later(statusWritten, at)
		} else if len(owned) > 0 {
			specWritten = later(specWritten, at)
		}
	}
	changed, heartbeat := u.GetCreationTimestamp().Time, false
	eachTime("", obj["status"], func(name string, at time.Time) {
		if name == "lastTransitionTime" {
			changed = later(changed, at)
		} else if !containsAny(strings.ToLower(name), "transition", "change", "creat", "start", "complet", "finish") {
			heartbeat = heartbeat || at.Sub(statusWritten).Abs() <= heartbeatSlack
		}
	})
	if heartbeat && specWritten.Before(statusWritten) {
		statusWritten = specWritten
	}
	return later(changed, statusWritten)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// eachTime visits the times in a value, at any depth, with the names of their fields.
func eachTime(name string, value any, visit func(name string, at time.Time)) {
	switch v := value.(type) {
	case string:
		if at, err := time.Parse(time.RFC3339, v); err == nil {
			visit(name, at)
		}
	case []any:
		for _, item := range v {
			eachTime(name, item, visit)
		}
	case map[string]any:
		for key, inner := range v {
			eachTime(key, inner, visit)
		}
	}
}
