// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"bytes"
	"encoding/json"
	"hash/fnv"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// StaleFor is how long a status that may predate its spec is distrusted.
const StaleFor = 10 * time.Second

// Freshness follows an object that records no observed generation, to tell
// whether its status was written after its spec.
type Freshness struct {
	generation int64
	status     uint64
	// The times are the API server's, from managedFields, in whole seconds.
	specWritten, statusWritten int64
	// staleSince is zero unless the status may predate the spec.
	staleSince time.Time
}

// TrackFreshness returns nil for an object that needs no such tracking.
func TrackFreshness(u *unstructured.Unstructured, previous *Freshness, now time.Time) *Freshness {
	obj := fields(u.Object)
	recorded := func(f fields) bool { return f.get("observedGeneration") != nil }
	if isNative(u.GroupVersionKind().Group) || obj.get("status") == nil ||
		recorded(obj.object("status")) || slices.ContainsFunc(obj.list("status", "conditions"), recorded) {
		return nil
	}
	f := &Freshness{generation: u.GetGeneration(), status: fingerprint(obj.get("status"))}
	for _, entry := range u.GetManagedFields() {
		if entry.Time == nil || entry.FieldsV1 == nil {
			continue
		}
		owned, _ := entry.FieldsV1.MarshalJSON()
		if entry.Subresource == "status" || bytes.Contains(owned, []byte(`"f:status"`)) && !bytes.Contains(owned, []byte(`"f:spec"`)) {
			f.statusWritten = max(f.statusWritten, entry.Time.Unix())
		} else if bytes.Contains(owned, []byte(`"f:spec"`)) {
			f.specWritten = max(f.specWritten, entry.Time.Unix())
		}
	}
	rewritten := previous != nil && (f.status != previous.status || f.statusWritten != previous.statusWritten)
	switch {
	case f.generation <= 1:
	case previous == nil:
		if f.statusWritten <= f.specWritten {
			f.staleSince = time.Unix(min(f.specWritten+1, now.Unix()), 0)
		}
	case f.generation == previous.generation:
		if !rewritten {
			f.staleSince = previous.staleSince
		}
	case !rewritten || f.statusWritten < f.specWritten:
		f.staleSince = now
	}
	return f
}

// StaleUntil returns when distrust ends, if the spec was written by the Helm
// action that ran between from and to. A zero to means that it still runs.
func (f *Freshness) StaleUntil(from, to time.Time) time.Time {
	if f == nil || f.staleSince.IsZero() {
		return time.Time{}
	}
	// The slack allows for whole seconds, and for the clocks of two machines.
	const slack = 2
	if f.specWritten != 0 && (f.specWritten < from.Unix()-slack || !to.IsZero() && f.specWritten > to.Unix()+slack) {
		return time.Time{}
	}
	return f.staleSince.Add(StaleFor)
}

func fingerprint(value any) uint64 {
	hash := fnv.New64a()
	// What was decoded from JSON encodes again.
	_ = json.NewEncoder(hash).Encode(value)
	return hash.Sum64()
}
