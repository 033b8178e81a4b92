// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

// role is what a condition type says about health.
type role int

const (
	// roleOther is a condition of unknown meaning.
	roleOther role = iota
	// roleAdvisory is fine either way.
	roleAdvisory
	// roleReady sums up the object, and outranks roleGood.
	roleReady
	// roleGood must be True, and can stand in for Ready.
	roleGood
	// roleStep is a step on the way: False matters, True alone is weak evidence.
	roleStep
	// roleFatal means a failure when True, whatever Ready says.
	roleFatal
	// roleFault means a failure when True, unless the object is Ready.
	roleFault
	// roleLack means that something is missing when True, unless the object sums itself up.
	roleLack
	// roleBusy means work under way when True.
	roleBusy
)

func roleOf(name phrase) role {
	switch {
	case name.is("ready"):
		return roleReady
	case name.is("available", "healthy", "succeeded", "succeed", "success", "successful", "complete", "completed", "established",
		"programmed", "operational", "online", "reconcilesuccess", "reconcilesuccessful", "readytouse", "done", "finished", "serving"):
		return roleGood
	case name.is("stalled", "failed", "failure", "error", "errored", "degraded", "invalid", "unhealthy", "terminal", "conflicted",
		"irreconcilable", "reconcileerror", "reconcilefailed", "denied", "rejected", "aborted"):
		return roleFatal
	case name.is("stopped", "nothealthy", "notavailable", "notsynced", "notreconciled"), name.startsWith("partially") && name.tone() != toneFailed,
		name.endsWith("unavailable", "notready"), name.endsWith("ready") && name.has("not"):
		return roleBusy
	case isAdvisory(name):
		return roleAdvisory
	}
	return roleByWords(name)
}

// roleByWords goes by the last word where that is a good one, as the words
// before it name the subject: "FailoverReady", "ScalingActive".
func roleByWords(name phrase) role {
	last, whole := wordTone(name.last()), name.tone()
	switch {
	case name.endsWith("enabled", "active", "started", "updated", "upgraded", "restored", "promoted", "idle", "inuse"):
		// Healthy objects have these False all the time.
		return roleOther
	case whole == toneFailed && (!last.isWell() || name.endsWith("found", "present", "exists") || wordTone(name[0]) == toneFailed):
		return roleFault
	case whole == toneLacking, name.has("waiting", "wait", "awaiting"):
		return roleLack
	case last.isWell(), name.is("resolvedrefs"), whole == toneStep && name.startsWith("no"):
		return roleStep
	case last == toneBusy && !name.endsWith("requested", "submitted", "scheduling", "scaling", "syncing"), name.is("scaling", "scalingup", "scalingdown"):
		return roleBusy
	}
	return roleOther
}

func isAdvisory(name phrase) bool {
	return name.has("paused", "suspended", "warning", "warnings", "deprecated", "deprecation", "upgradeable", "upgradable", "drift", "drifted") ||
		name.endsWith("available") && name.has("update", "updates", "upgrade", "upgrades", "new", "newer")
}

// signal is a condition as the generic judge reads it.
type signal struct {
	condition
	name phrase
	role role
	// why is the tone of the reason, or of the message if there is no reason.
	why tone
	// minor is set where the operator gives it a severity below an error.
	minor bool
	at    time.Time
}

// signalsOf reads the conditions of a status or of a part of one, less those
// that later ones have overtaken.
func signalsOf(state fields, generation int64) []signal {
	var all []signal
	for _, item := range conditionItems(state) {
		conditions := readConditions([]fields{item}, generation)
		if len(conditions) == 0 {
			continue
		}
		s := signal{condition: conditions[0], minor: isAny(item.text("severity"), "Info", "Warning")}
		s.name = phraseOf(s.kind[strings.LastIndex(s.kind, "/")+1:])
		if len(s.name) > 1 && s.name.startsWith("is", "condition") {
			s.name = s.name[1:]
		}
		s.role, s.why = roleOf(s.name), phraseOf(cmp.Or(s.reason, s.message)).tone()
		for _, name := range []string{"lastTransitionTime", "lastUpdateTime"} {
			if at, err := time.Parse(time.RFC3339, item.text(name)); err == nil && s.at.IsZero() {
				s.at = at
			}
		}
		all = append(all, s)
	}
	// Comparing every pair is cheap for any real list; a longer one is read whole.
	const maxCompared = 200
	if len(all) > maxCompared {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(s signal) bool { return slices.ContainsFunc(all, s.overtakenBy) })
}

// overtakenBy allows for the operators that keep their conditions as a log, and
// never take one back.
func (s signal) overtakenBy(later signal) bool {
	if s.at.IsZero() || !later.at.After(s.at) || later.stale {
		return false
	}
	switch {
	case s.kind == later.kind:
		return true
	case !s.isTrue() || !later.isTrue() || len(s.name) == 0 || len(later.name) == 0:
		return false
	case s.role == roleFatal, s.role == roleFault:
		// ReconcileSuccess answers ReconcileError. Complete answers nothing: failures complete too.
		return s.name.endsWith("error", "failed", "failure") && later.name.endsWith("success", "successful", "succeeded") &&
			slices.Equal(s.name[:len(s.name)-1], later.name[:len(later.name)-1])
	case s.name.is("notready", "pending", "creating", "initializing", "provisioning", "installing", "starting"):
		return later.role == roleReady || later.role == roleGood || later.name.is("running")
	}
	return s.role == roleBusy && later.role == roleGood && later.name.tone() == toneDone
}

// conditionItems brings the rarer forms of conditions to the usual one: a map by
// type, a single condition, and a word or nothing in the place of True.
func conditionItems(state fields) []fields {
	items := state.list("conditions")
	byType := state.object("conditions")
	if byType.text("type") != "" {
		items, byType = append(items, byType), nil
	}
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		item := fields{"type": name, "status": byType[name]}
		maps.Copy(item, byType.object(name))
		items = append(items, item)
	}
	if single := state.object("condition"); single.text("type") != "" {
		items = append(items, single)
	}
	for i, item := range items {
		word := cmp.Or(item.text("status"), item.text("state"), item.text("phase"))
		if _, isFlag := item["status"].(bool); isFlag || isAny(fold(item.text("status")), "true", "false", "unknown") {
			continue
		}
		item = maps.Clone(item)
		switch t, name := toneOf(word), phraseOf(item.text("type")); {
		case t.isWell() && name.tone() != toneFailed, t == toneFailed && name.tone() == toneFailed:
			item["status"] = "True"
		case t.isWell(), t.isTrouble():
			item["status"], item["reason"] = "False", cmp.Or(item.text("reason"), word)
		case item["status"] == nil && word == "" && i == len(items)-1 && name.tone() == toneFailed:
			item["status"] = "True"
		}
		items[i] = item
	}
	return items
}
