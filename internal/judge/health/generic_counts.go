// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"slices"
	"strings"
)

// countSigns compares each count such as readyReplicas, nodesAvailable or
// "2/3" with the number that is wanted. One that is met vouches.
func (p part) countSigns() []Verdict {
	var signs []Verdict
	for _, f := range p.fields {
		at := slices.IndexFunc(f.words, func(word string) bool {
			return isAny(word, "ready", "available", "healthy", "updated", "uptodate", "online", "running")
		})
		if text, isText := f.value.(string); isText {
			if have, want, found := fraction(text); found && (at >= 0 || f.words.endsWith("replicas", "pods", "nodes", "members", "instances")) {
				signs = append(signs, counted(have, want, "are ready"))
			}
		}
		have, isCount := f.value.(int64)
		if !isCount || at < 0 || f.words.has("not", "non", "min", "max", "minimum", "last") {
			continue
		}
		adjective, noun := f.words[at], countedThing(slices.Delete(slices.Clone(f.words), at, at+1))
		want, known := p.wanted(noun)
		updates := adjective == "updated" || adjective == "uptodate"
		switch {
		case !known, !isWorker(noun) && adjective != "ready" && adjective != "healthy", adjective == "running" && (p.task || p.scheduled):
			// Addresses or bytes that are not available are merely in use.
		case updates && (have >= want || mentions(p.spec, "partition")):
			// A partitioned rollout never updates them all.
		default:
			signs = append(signs, counted(have, want, strings.TrimSpace(noun+" are "+adjective)))
		}
	}
	if want := p.state.number("desiredNumberScheduled"); want > 0 {
		signs = append(signs, counted(max(p.state.number("numberReady"), p.state.number("numberAvailable")), want, "pods are ready"))
		if !mentions(p.spec, "partition") {
			signs = append(signs, counted(p.state.numberOr(want, "updatedNumberScheduled"), want, "pods are updated"))
		}
	}
	return signs
}

// shortfalls returns the counts that are not met by a part that calls itself
// well, as it may while its old Pods serve and the new ones do not start.
func (p part) shortfalls() []Verdict {
	signs := slices.DeleteFunc(p.countSigns(), func(v Verdict) bool { return v.Status == Current })
	for i := range signs {
		signs[i].Serving = true
	}
	return signs
}

// omittedCountSigns reads a count of ready replicas that is left out because it is zero.
func (p part) omittedCountSigns() []Verdict {
	state := p.state
	countsReady := p.shape.countsReady || state["updatedReplicas"] != nil || state.number("unavailableReplicas") > 0
	if want, _ := p.wanted("replicas"); want > 0 && countsReady && state["replicas"] != nil && state["readyReplicas"] == nil && state["availableReplicas"] == nil {
		return []Verdict{counted(0, want, "replicas are ready")}
	}
	return nil
}

// countedThing drops the words of a name that only say that it is a count.
func countedThing(name phrase) string {
	return strings.Join(slices.DeleteFunc(name, func(word string) bool { return isAny(word, "num", "number", "count", "of", "current") }), "")
}

func isWorker(noun string) bool {
	return noun == "" || endsInAny(strings.TrimSuffix(noun, "s"),
		"replica", "pod", "node", "instance", "member", "machine", "worker", "server", "shard", "broker", "agent", "component", "cluster", "workload")
}

// wanted finds how many of a thing there should be: the spec's number, else the status's.
func (p part) wanted(noun string) (want int64, known bool) {
	names := []string{noun}
	if noun == "" {
		names = []string{"replicas", "size"}
	}
	for _, name := range names {
		for key, value := range p.spec {
			if n, isCount := value.(int64); isCount && strings.EqualFold(key, name) {
				want, known = max(want, n), true
			}
		}
	}
	if known {
		return want, true
	}
	for _, f := range p.counts {
		rest := slices.DeleteFunc(slices.Clone(f.words), func(word string) bool { return isAny(word, "desired", "expected", "total") })
		thing := countedThing(rest)
		if n, _ := f.value.(int64); slices.Contains(names, thing) || f.words.has("desired", "expected", "total") && (thing == noun || noun == "" && isWorker(thing) && !f.words.has("total")) {
			want, known = max(want, n), true
		}
	}
	return want, known
}

// failureCountSigns reads counts such as errorCount. They may add up past
// failures, so they count only where nothing else does.
func (p part) failureCountSigns() []Verdict {
	var signs []Verdict
	for _, f := range p.counts {
		n, _ := f.value.(int64)
		troubled := f.words.has("failed", "failures", "failure", "errors", "error", "problems", "unhealthy", "unavailable", "unready")
		if n > 0 && (troubled && !f.words.has("max", "limit", "threshold", "last", "allowed", "time") || p.task && f.words.is("active", "running")) {
			signs = append(signs, verdictf(InProgress, "%s%s is %d", p.path, f.name, n))
		}
	}
	return signs
}

// mentions reports whether a map, or one inside it, gives a field a value.
func mentions(m fields, name string) bool {
	for key, inner := range m {
		if key == name && !isBlank(inner) || mentions(m.object(key), name) {
			return true
		}
	}
	return false
}
