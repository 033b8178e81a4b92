// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cluster

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestWhichWatchIsContinued(t *testing.T) {
	const onTime, early, silent = "on time", "early", "silent"
	for _, c := range []struct {
		name      string
		probing   bool
		bookmarks int
		ending    string
		want      error
		probeNext bool
	}{
		{"it ends on time", false, 5, onTime, nil, false},
		{"the server restarts", false, 5, early, errCutShort, false},
		{"its bookmarks stop", false, 2, silent, errSilent, true},
		{"an idle resource", false, 0, silent, nil, true},
		{"an idle resource with its one bookmark", false, 1, silent, nil, true},
		{"a probe ends on time", true, 0, onTime, nil, false},
		{"a probe is cut short", true, 0, early, errCutShort, false},
		{"a probe does not end", true, 0, silent, errSilent, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			g, p, start := NewWithT(t), liveness{probing: c.probing}, second(0)
			timeout := time.Duration(p.begin(start)) * time.Second
			for range c.bookmarks {
				p.heard(start, true)
			}
			var err error
			switch c.ending {
			case onTime:
				err = p.ended(start.Add(timeout))
			case early:
				err = p.ended(start.Add(timeout - 2*time.Second))
			default:
				err = p.fellSilent()
			}
			g.Expect([]error{err}).To(Equal([]error{c.want}))
			g.Expect(p.begin(start) == int64(probeTimeout.Seconds())).To(Equal(c.probeNext))
		})
	}
}

func TestPatience(t *testing.T) {
	g := NewWithT(t)
	var p liveness
	timeout := p.begin(second(0))
	g.Expect(p.patience(second(0))).To(Equal(maxSilence))
	p.heard(second(60), true)
	g.Expect(p.patience(second(70))).To(Equal(maxSilence - 10*time.Second))
	p.heard(second(timeout), false)
	g.Expect(p.patience(second(timeout))).To(Equal(requestTimeout), "events do not keep a watch open past its timeout")
}

func second(n int64) time.Time { return time.Unix(n, 0) }
