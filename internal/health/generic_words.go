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
	if containsAny(folded, "failover", "failingover", "noerror", "nofail", "noconflict", "notdegraded", "notfail", "withouterror") && !endsInAny(folded, "failed") {
		return false
	}
	return strings.HasPrefix(word, "Err") || containsAny(folded,
		"fail", "error", "invalid", "degraded", "unhealthy", "denied", "forbidden", "unauthorized", "rejected",
		"crash", "backoff", "timeout", "timedout", "exceeded", "stalled", "fatal", "broken", "conflict",
		"unsupported", "misconfigured", "aborted", "faulted", "noncompliant")
}

// phaseStatus reads a phase or state word. One that it does not know is
// InProgress with known unset.
func phaseStatus(word string) (s Status, known bool) {
	switch fold(word) {
	case "ready", "running", "healthy", "available", "active", "succeeded", "success", "successful", "completed",
		"complete", "bound", "deployed", "provisioned", "established", "online", "ok", "green", "created", "synced",
		"insync", "applied", "installed", "accepted", "valid", "connected", "operational", "reconciled", "done",
		"finished", "stable", "up", "uptodate", "enabled", "configured", "exists", "normal", "true",
		"compliant", "passed", "pass", "attached", "programmed", "synchronized":
		return Current, true
	case "red", "lost", "down", "dead", "offline", "critical", "cancelled", "canceled", "expired":
		return Failed, true
	case "notready", "unready", "unavailable", "inprogress", "pending", "new", "unknown", "paused", "suspended",
		"stopped", "queued", "yellow", "false", "outofsync", "submitted":
		return InProgress, true
	}
	if soundsFailed(word) {
		return Failed, true
	}
	folded := fold(word)
	first, _, _ := strings.Cut(word, " ")
	switch {
	case strings.HasPrefix(folded, "not"), containsAny(folded, "notready", "notrunning", "nothealthy", "notavailable", "partial", "wait", "inprogress"):
		return InProgress, true
	case slices.Contains([]string{"ready", "running", "healthy"}, strings.TrimPrefix(folded, "cluster")):
		return Current, true
	}
	return InProgress, strings.HasSuffix(folded, "ing") || strings.HasSuffix(fold(first), "ing")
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
		"programmed", "operational", "online", "reconcilesuccess", "readytouse", "done", "finished":
		return roleGood
	case "synced", "reconciled", "accepted", "admitted", "applied", "valid", "configured", "deployed", "installed",
		"provisioned", "initialized", "resolvedrefs", "running", "bound", "created":
		return roleStep
	case "stalled", "failed", "failure", "error", "errored", "degraded", "invalid", "unhealthy", "terminal",
		"irreconcilable", "reconcileerror", "reconcilefailed", "denied", "rejected", "aborted":
		return roleFatal
	case "reconciling", "progressing", "pending", "provisioning", "creating", "updating", "upgrading", "installing",
		"initializing", "deploying", "processing", "inprogress", "notready", "unavailable", "stopped", "terminating":
		return roleBusy
	default:
		switch {
		case strings.HasPrefix(conditionType, "Not") && endsInAny(folded, "ready", "available", "healthy", "synced", "reconciled"):
			return roleBusy
		case strings.HasPrefix(folded, "no") && !strings.HasPrefix(folded, "node"):
			return roleOther
		case endsInAny(folded, "failed", "failure", "error", "errors", "degraded", "invalid", "unhealthy", "terminal", "conflict"),
			strings.HasPrefix(folded, "failed"), strings.HasPrefix(folded, "error"), strings.HasPrefix(folded, "invalid"):
			return roleFault
		case strings.HasPrefix(folded, "partially"), endsInAny(folded, "notready", "unavailable", "progressing", "inprogress",
			"updating", "upgrading", "creating", "restarting", "rollingupdate", "rollingout"):
			return roleBusy
		case endsInAny(folded, "ready", "available", "healthy", "synced", "succeeded"):
			return roleStep
		}
		return roleOther
	}
}
