// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"net/http"
	"time"
)

// StartingFor is how long an API server that answers may still be starting. It
// refuses everything until it has loaded its roles.
const StartingFor = time.Minute

// refusal decides from a watch's attempts whether its watch is not allowed, as
// opposed to being down for a while. The answer appears in status, so it must
// not change because the API server restarts.
type refusal struct {
	confirmed  bool
	everWorked bool
	// since is the first of the latest refusals in a row.
	since time.Time
}

func (r *refusal) opened() { *r = refusal{everWorked: true} }

func (r *refusal) failed(err error, now time.Time) {
	if !Refused(err) && !hasCode(err, http.StatusMethodNotAllowed) {
		r.since = time.Time{}
		return
	}
	if r.since.IsZero() {
		r.since = now
	}
	r.confirmed = r.confirmed || !r.everWorked || now.Sub(r.since) >= StartingFor
}
