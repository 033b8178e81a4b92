// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package generic

import "slices"

// stoppedAsAsked reports whether the spec stops the object, and it has got there.
func (p part) stoppedAsAsked() bool {
	if !slices.ContainsFunc(p.spec.fields(), asksToStop) {
		return false
	}
	nothingRuns := p.state["replicas"] == int64(0) || p.state["size"] == int64(0)
	if nothingRuns && p.spec["replicas"] == int64(0) {
		return true
	}
	var said []phrase
	for _, f := range p.fields {
		if f.words.endsIn(known.Fields.States) {
			said = append(said, phraseOf(p.state.text(f.name)))
		}
	}
	for _, c := range p.conditions {
		if c.isTrue() && !c.stale && len(c.name) == 1 {
			said = append(said, c.name)
		} else if c.isFalse() && !c.stale && c.role >= roleReady && c.role <= roleStep {
			said = append(said, phraseOf(c.reason))
		}
	}
	// "Paused" may as well mean that the operator was told not to apply the spec.
	return slices.ContainsFunc(said, func(words phrase) bool {
		return words.joined() == "disabled" || words.meaning() == stopped && (nothingRuns || isScheduled(p.spec) || !words.has(known.Conditions.Advisory))
	})
}

func asksToStop(f field) bool {
	word, _ := f.value.(string)
	return f.value == true && f.words.is(known.Spec.Stops) || f.value == false && f.words.is(known.Spec.Runs) ||
		f.value == int64(0) && f.words.is(known.Spec.Sizes) || f.words.last() == "state" && meaningOf(word) == stopped
}
