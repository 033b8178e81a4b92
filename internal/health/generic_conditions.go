// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"slices"
	"strings"
)

// conditionSigns reads the conditions whose meaning is known. decisive is set
// when one of them sums up the object.
func conditionSigns(conditions []condition) (signs []Verdict, decisive bool) {
	var hasReady, isReady bool
	for _, c := range conditions {
		r := roleOf(c.kind)
		hasReady = hasReady || r == roleReady
		isReady = isReady || r == roleReady && c.isTrue()
		decisive = decisive || r == roleReady || r == roleGood
	}
	for _, c := range conditions {
		r := roleOf(c.kind)
		needed := r == roleReady || r == roleGood && !hasReady || r == roleStep && !decisive
		switch {
		case c.stale && needed:
			signs = append(signs, verdictf(InProgress, "the condition %s describes an earlier generation", c.kind))
		case c.stale:
		case needed && c.isTrue():
			signs = append(signs, affirmed(c))
		case needed, c.isFalse() && contradicts(c, hasReady):
			signs = append(signs, unmet(c))
		case !c.isTrue():
		case r == roleFatal, r == roleFault && !isReady, r == roleGood && endedBadly(c):
			signs = append(signs, Verdict{Status: Failed, Message: c.describe()})
		case r == roleBusy && !atRest(c):
			signs = append(signs, Verdict{Status: InProgress, Message: c.describe()})
		}
	}
	return signs, decisive
}

// affirmed reads a good condition that is True, which its reason can undo.
func affirmed(c condition) Verdict {
	switch {
	case endedBadly(c):
		return Verdict{Status: Failed, Message: c.describe()}
	case c.kind == "Running" && c.reason == "Running" && strings.Contains(fold(c.message), "reconcil"):
		// Ansible operators say so during a run, and give another reason after it.
		return Verdict{Status: InProgress, Message: c.describe()}
	}
	return Verdict{Status: Current, Message: c.message}
}

// unmet reads a good condition that is not True.
func unmet(c condition) Verdict {
	if c.isFalse() && (soundsFailed(c.reason) || isRefusal(c)) {
		return Verdict{Status: Failed, Message: c.describe()}
	}
	return Verdict{Status: InProgress, Message: c.describe()}
}

func endedBadly(c condition) bool {
	return endsInAny(fold(c.kind), "complete", "completed", "finished", "done") && soundsFailed(c.reason)
}

// isRefusal reports whether False is an answer, not a step still to come.
func isRefusal(c condition) bool {
	return slices.Contains([]string{"succeeded", "accepted", "admitted", "valid", "resolvedrefs"}, fold(c.kind)) &&
		!strings.HasSuffix(fold(c.reason), "ing") && !containsAny(fold(c.reason), "progress", "wait", "pending")
}

// contradicts reports whether a False condition blocks although another sums up
// the object: that one can lag, or describe only the last good state.
func contradicts(c condition, hasReady bool) bool {
	kind := fold(c.kind)
	if slices.Contains([]string{"healthy", "available", "synced", "reconciled", "accepted", "admitted", "valid", "resolvedrefs"}, kind) {
		return true
	}
	switch roleOf(c.kind) {
	case roleStep:
		return soundsFailed(c.reason) || !hasReady && endsInAny(kind, "ready", "available", "healthy")
	case roleGood:
		return soundsFailed(c.reason)
	case roleOther:
		return soundsFailed(c.reason) && !isAdvisory(c)
	default:
		// A Deployment and its imitators end a stuck rollout this way.
		return kind == "progressing" && soundsFailed(c.reason)
	}
}

// atRest recognises the Deployment convention, in which Progressing stays True
// after a rollout has finished.
func atRest(c condition) bool {
	return strings.HasSuffix(fold(c.kind), "progressing") && !containsAny(fold(c.reason), "unavailable", "not", "incomplete", "wait") &&
		containsAny(fold(c.reason), "available", "complete", "succe", "finished", "reconciled", "deployed", "ready")
}

// isAdvisory recognises the conditions that are fine either way.
func isAdvisory(c condition) bool {
	return containsAny(fold(c.kind), "paused", "suspended", "warning", "deprecat", "upgradeable", "drift")
}

// judgeUnknownConditions is the last resort, when no condition gave a sign. One
// of unknown meaning blocks unless it is True, and vouches only if it names
// something achieved. So does a fault that is ruled out.
func judgeUnknownConditions(conditions []condition) Verdict {
	vouched := false
	for _, c := range conditions {
		r := roleOf(c.kind)
		switch {
		case isAdvisory(c):
		case c.stale:
			return verdictf(InProgress, "the condition %s describes an earlier generation", c.kind)
		case !c.isTrue() && (r == roleOther || !c.isFalse()):
			return Verdict{Status: InProgress, Message: c.describe()}
		case r == roleOther:
			vouched = vouched || endsInAny(fold(c.kind), "ed", "active", "alive", "live", "ok", "up", "uptodate", "insync",
				"able", "compliant", "success", "successful", "valid", "complete", "done", "running", "found", "exists")
		case r == roleFatal, r == roleFault, c.isTrue() && atRest(c):
			vouched = true
		}
	}
	if !vouched {
		return verdictf(InProgress, "no condition says that it is ready")
	}
	return Verdict{Status: Current}
}
