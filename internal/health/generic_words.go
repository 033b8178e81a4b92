// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"slices"
	"strings"
	"unicode"
)

// fold drops letter case and separators: "Not_Ready" and "not ready" are "notready".
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, word)
}

func containsAny(folded string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.Contains(folded, p) })
}

func endsInAny(folded string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.HasSuffix(folded, p) })
}

// soundsFailed reports whether a reason or a phase names a fault.
func soundsFailed(word string) bool {
	folded := fold(word)
	if containsAny(folded, "failover", "failingover", "noerror", "nofail") && !endsInAny(folded, "failed") {
		return false
	}
	return strings.HasPrefix(word, "Err") || containsAny(folded,
		"fail", "error", "invalid", "degraded", "unhealthy", "denied", "forbidden", "unauthorized", "rejected",
		"crash", "backoff", "timeout", "timedout", "exceeded", "stalled", "fatal", "broken", "conflict",
		"unsupported", "misconfigured", "aborted", "faulted")
}

// phaseStatus reads a phase or state word. One that it does not know is
// InProgress with known unset.
func phaseStatus(word string) (s Status, known bool) {
	switch fold(word) {
	case "ready", "running", "healthy", "available", "active", "succeeded", "success", "successful", "completed",
		"complete", "bound", "deployed", "provisioned", "established", "online", "ok", "green", "created", "synced",
		"insync", "applied", "installed", "accepted", "valid", "connected", "operational", "reconciled", "done",
		"finished", "stable", "up", "uptodate", "enabled", "configured", "exists", "normal", "true":
		return Current, true
	case "red", "lost", "down", "dead", "offline", "critical", "cancelled", "canceled", "expired":
		return Failed, true
	case "notready", "unready", "unavailable", "inprogress", "pending", "new", "unknown", "paused", "suspended",
		"stopped", "queued", "yellow", "false", "notdeployed":
		return InProgress, true
	}
	if soundsFailed(word) {
		return Failed, true
	}
	return InProgress, strings.HasSuffix(fold(word), "ing")
}

// role is what a condition type says about health.
type role int

const (
	// roleOther is a condition of unknown meaning.
	roleOther role = iota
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
	// roleBusy means work under way when True.
	roleBusy
)

func roleOf(conditionType string) role {
	switch folded := fold(conditionType); folded {
	case "ready":
		return roleReady
	case "available", "healthy", "succeeded", "success", "successful", "complete", "completed", "established",
		"programmed", "operational", "online", "reconcilesuccess", "readytouse":
		return roleGood
	case "synced", "reconciled", "accepted", "admitted", "applied", "valid", "configured", "deployed", "installed",
		"provisioned", "initialized", "resolvedrefs", "running", "bound", "created":
		return roleStep
	case "stalled", "failed", "failure", "error", "errored", "degraded", "invalid", "unhealthy", "terminal",
		"irreconcilable", "reconcileerror", "reconcilefailed":
		return roleFatal
	case "reconciling", "progressing", "pending", "provisioning", "creating", "updating", "upgrading", "installing",
		"initializing", "deploying", "processing", "inprogress", "notready", "unavailable":
		return roleBusy
	default:
		switch {
		case strings.HasPrefix(folded, "no") && !strings.HasPrefix(folded, "node"):
			return roleOther
		case endsInAny(folded, "failed", "failure", "error", "errors", "degraded", "invalid", "unhealthy"):
			return roleFault
		case endsInAny(folded, "notready", "unavailable"):
			return roleBusy
		case endsInAny(folded, "ready", "available", "healthy", "synced", "succeeded"):
			return roleStep
		}
		return roleOther
	}
}
