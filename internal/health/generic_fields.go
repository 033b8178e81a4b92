// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxNesting is how far below status the generic judge looks.
const maxNesting = 3

func phaseFields() []string { return []string{"phase", "state", "status", "health"} }

func wordSign(state fields, name, word string) (sign Verdict, known bool) {
	s, known := phaseStatus(word)
	return Verdict{Status: s, Message: cmp.Or(statusText(state), name+" is "+word)}, known
}

// summarySigns reads the fields that sum up an object: phase words and ready
// flags. An unknown word blocks only where nothing else vouches for the object.
func summarySigns(obj fields) (known, unknown []Verdict) {
	state := obj.object("status")
	if word := obj.text("status"); word != "" {
		state = fields{"status": word}
	}
	for _, name := range phaseFields() {
		word := state.text(name)
		if word == "" {
			continue
		}
		sign, isKnown := wordSign(state, name, word)
		if runsToCompletion(obj.text("kind")) && slices.Contains([]string{"running", "active", "created", "accepted"}, fold(word)) {
			sign.Status = InProgress
		}
		if isKnown {
			known = append(known, sign)
		} else {
			unknown = append(unknown, sign)
		}
	}
	return append(known, flagSigns(state, "ready", "healthy", "readyToUse")...), unknown
}

// runsToCompletion guesses from its name that a kind is a task, which is not
// done while it runs.
func runsToCompletion(kind string) bool {
	return !containsAny(kind, "Cron", "Schedule") &&
		endsInAny(kind, "Job", "Run", "Backup", "Restore", "Build", "Workflow", "Migration", "OpsRequest")
}

func flagSigns(state fields, names ...string) []Verdict {
	var signs []Verdict
	for _, name := range names {
		switch value := state.get(name); {
		case value == true, fold(state.text(name)) == "true":
			signs = append(signs, Verdict{Status: Current})
		case value == false, fold(state.text(name)) == "false":
			signs = append(signs, Verdict{Status: InProgress, Message: cmp.Or(statusText(state), name+" is false")})
		}
	}
	return signs
}

// detailSigns reads the known words in fields such as syncStatus or currentState.
func detailSigns(state fields) []Verdict {
	var signs []Verdict
	for _, name := range slices.Sorted(maps.Keys(state)) {
		word := state.text(name)
		if word == "" || slices.Contains(phaseFields(), name) || isAboutAnotherTime(name) ||
			!endsInAny(fold(name), "phase", "state", "status", "health", "condition", "compliant", "result") {
			continue
		}
		if sign, known := wordSign(state, name, word); known {
			signs = append(signs, sign)
		}
	}
	return signs
}

// isAboutAnotherTime recognises the fields that hold a wish or a record.
func isAboutAnotherTime(name string) bool {
	folded := fold(name)
	return containsAny(folded, "desired", "target", "expected", "previous", "history", "lastapplied", "atprovider") ||
		endsInAny(folded, "spec", "config", "events", "labels", "annotations")
}

// faultSigns reads the ways in which an object with no phase says that
// something is wrong.
func faultSigns(obj fields) []Verdict {
	state := obj.object("status")
	signs := flagSigns(state, "available", "accepted", "valid", "synced", "successful", "success")
	if text := errorText(state); text != "" {
		return append(signs, Verdict{Status: Failed, Message: text})
	}
	if state.flag("error") || state.flag("failed") || soundsFailed(state.text("reason")) {
		signs = append(signs, Verdict{Status: Failed, Message: cmp.Or(statusText(state), "its status reports a failure")})
	}
	return signs
}

// nestedSigns reads the parts of a status that have conditions or a state of
// their own, such as the parents of a route or the ancestors of a policy.
func nestedSigns(state fields, generation int64, depth int) []Verdict {
	var signs []Verdict
	for _, name := range slices.Sorted(maps.Keys(state)) {
		if depth == maxNesting || name == "conditions" || isAboutAnotherTime(name) {
			continue
		}
		for _, part := range append(state.list(name), state.object(name)) {
			found, decisive := conditionSigns(readConditions(part.list("conditions"), generation))
			for _, field := range phaseFields() {
				if sign, known := wordSign(part, name+"."+field, part.text(field)); known {
					found = append(found, sign)
				}
			}
			if !decisive {
				found = append(found, detailSigns(part)...)
			}
			if len(found) == 0 {
				if text := errorText(part); text != "" {
					found = append(found, Verdict{Status: Failed, Message: text})
				}
				found = append(found, nestedSigns(part, generation, depth+1)...)
			}
			signs = append(signs, found...)
		}
	}
	return signs
}

// shortfalls compares each count such as readyReplicas or availableNodes with
// the number that is wanted.
func shortfalls(obj fields) []Verdict {
	var signs []Verdict
	state := obj.object("status")
	for _, name := range slices.Sorted(maps.Keys(state)) {
		for _, adjective := range []string{"ready", "available", "updated"} {
			noun, found := strings.CutPrefix(name, adjective)
			have, isCount := state[name].(int64)
			if !found || !isCount || noun == "" {
				continue
			}
			plain := strings.ToLower(noun[:1]) + noun[1:]
			want := obj.numberOr(max(state.number("desired"+noun), state.number("expected"+noun), state.number(plain)), "spec", plain)
			// A partitioned rollout never updates them all.
			if have < want && (adjective != "updated" || !mentions(obj.get("spec", "updateStrategy"), "partition")) {
				signs = append(signs, counted(have, want, plain+" are "+adjective))
			}
		}
	}
	ready := max(state.number("numberReady"), state.number("numberAvailable"))
	if want := state.number("desiredNumberScheduled"); ready < want {
		signs = append(signs, counted(ready, want, "pods are ready"))
	}
	return signs
}

// mentions reports whether a map, or one inside it, gives a field a value.
func mentions(value any, name string) bool {
	m, _ := value.(map[string]any)
	for key, inner := range m {
		if key == name && !isBlank(inner) || mentions(inner, name) {
			return true
		}
	}
	return false
}

// replicaSigns vouches for an object that says nothing but that its replicas are ready.
func replicaSigns(obj fields) []Verdict {
	for _, name := range []string{"readyReplicas", "availableReplicas"} {
		if ready := obj.numberOr(-1, "status", name); ready >= 0 {
			return []Verdict{counted(ready, obj.numberOr(obj.number("status", "replicas"), "spec", "replicas"), "replicas are ready")}
		}
	}
	return nil
}
