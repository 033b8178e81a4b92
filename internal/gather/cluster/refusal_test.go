// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"net/http"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestRefusal(t *testing.T) {
	const opens, down, forbidden = http.StatusOK, 0, http.StatusForbidden
	for _, c := range []struct {
		name string
		// attempts are half a minute apart.
		attempts []int32
		want     bool
	}{
		{"never allowed", []int32{forbidden}, true},
		{"a kind that cannot be watched", []int32{http.StatusMethodNotAllowed}, true},
		{"never allowed, in an outage", []int32{forbidden, down}, true},
		{"granted", []int32{forbidden, opens}, false},
		{"down", []int32{down, down, down, down}, false},
		{"a server that is starting", []int32{opens, down, forbidden, forbidden}, false},
		{"a server that starts again and again", []int32{opens, forbidden, down, forbidden, down, forbidden}, false},
		{"revoked", []int32{opens, forbidden, forbidden, forbidden}, true},
		{"revoked, then an outage", []int32{opens, forbidden, forbidden, forbidden, down, forbidden}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			var r refusal
			now := time.Now()
			for _, code := range c.attempts {
				if now = now.Add(30 * time.Second); code == opens {
					r.opened()
				} else {
					r.failed(&Error{code: code}, now)
				}
			}
			NewWithT(t).Expect(r.confirmed).To(Equal(c.want))
		})
	}
}
