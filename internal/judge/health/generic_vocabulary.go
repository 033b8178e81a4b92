// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"slices"
	"strings"
)

// tone is what a word or a phrase says about health. Where the words of a
// phrase differ, the later tone in this list wins.
type tone int

const (
	toneUnknown tone = iota
	// toneAction is a guess that work is under way: "Upgrade", or an unknown word in -ing.
	toneAction
	// toneIdle says that nothing was asked for: "Disabled", "NotNeeded".
	toneIdle
	// toneStep is something achieved that need not be the last thing: "Created".
	toneStep
	// toneGood says that a thing works: "Ready".
	toneGood
	// toneDone says that work has ended well: "Succeeded".
	toneDone
	// toneStopped is a rest that may or may not be wanted: "Paused".
	toneStopped
	// toneLacking says that a thing is not there, but not that it never will be: "NotReady".
	toneLacking
	// toneBusy is work under way: "Creating".
	toneBusy
	toneFailed
)

func (t tone) isWell() bool { return t == toneStep || t == toneGood || t == toneDone }

func (t tone) isTrouble() bool { return t >= toneLacking }

// listedTone is the vocabulary. Idioms such as "in progress" are one word here.
func listedTone(word string) tone {
	switch word {
	case "ready", "running", "healthy", "available", "active", "ok", "okay", "online", "operational", "stable", "normal",
		"serving", "working", "functional", "live", "alive", "good", "uptodate", "insync", "synced", "synchronized",
		"synchronised", "reconciled", "established", "connected", "bound", "deployed", "compliant", "passing", "idle",
		"asexpected", "steady", "listening", "watching", "streaming", "reachable", "converged", "nominal":
		return toneGood
	case "succeeded", "succeed", "success", "successful", "successfully", "succesful", "successed", "complete", "completed", //nolint:misspell // Operators spell it so.
		"done", "finished", "passed", "pass", "accomplished":
		return toneDone
	case "created", "provisioned", "applied", "installed", "accepted", "admitted", "valid", "validated", "verified",
		"configured", "initialized", "initialised", "exists", "found", "present", "attached", "programmed", "resolved",
		"registered", "approved", "issued", "published", "processed", "updated", "upgraded", "started", "scheduled",
		"allocated", "assigned", "activated", "enforced", "loaded", "mounted", "joined", "imported", "exported", "restored",
		"generated", "ensured", "injected", "promoted", "propagated", "replicated", "delivered", "granted", "satisfied",
		"fulfilled", "unsealed", "bootstrapped", "launched", "built", "rolledout", "backedup", "authenticated", "authorized",
		"executed", "migrated", "uploaded", "downloaded", "installable", "inuse", "implemented", "unpacked", "fetched", "enabled",
		"peered", "paired", "linked", "associated", "claimed", "reserved", "leased", "enrolled", "licensed", "adopted", "advertised",
		"discovered", "protected", "secured", "rotated", "renewed", "signed", "stored", "saved", "cached", "mirrored", "scanned",
		"compiled", "rendered", "distributed", "placed", "exposed", "managed", "confirmed", "added", "realized", "served", "written",
		"copied", "pushed", "sent", "collected", "evaluated", "consistent", "finalized", "recovered", "atlatest":
		return toneStep
	case "disabled", "skipped", "ignored", "none", "unused", "unmanaged", "unchanged", "noop", "standby",
		"unclaimed", "unreserved", "unprotected", "unsigned":
		return toneIdle
	case "stopped", "paused", "suspended", "halted", "hibernated", "shutdown", "poweredoff", "scaleddown", "scaledtozero", "inactive",
		"deactivated", "sleeping", "asleep":
		return toneStopped
	case "unknown", "missing", "absent", "outofsync", "outofdate", "outdated", "stale", "drifted", "partial", "partially",
		"incomplete", "disconnected", "insufficient", "unschedulable", "blocked", "yellow", "orange", "deleted", "removed",
		"terminated", "destroyed", "orphaned", "dangling", "pressure", "mismatch", "delayed", "throttled", "exhausted":
		return toneLacking
	case "pending", "waiting", "wait", "awaiting", "inprogress", "progressing", "queued", "inqueue", "submitted", "requested",
		"reconciling", "processing", "provisioning", "creating", "updating", "upgrading", "downgrading", "installing",
		"uninstalling", "initializing", "initialising", "deploying", "starting", "restarting", "stopping", "terminating",
		"deleting", "removing", "scaling", "resizing", "expanding", "restoring", "recovering", "migrating", "preparing",
		"configuring", "reconfiguring", "bootstrapping", "applying", "building", "importing", "loading", "pulling", "cloning",
		"syncing", "synchronizing", "validating", "verifying", "connecting", "registering", "scheduling", "finalizing",
		"finalising", "retrying", "rolling", "rollingupdate", "rollingout", "rollingback", "failingover", "draining",
		"pausing", "resuming", "suspending", "modifying", "launching", "inspecting", "promoting", "recreating", "replacing",
		"rebalancing", "rebuilding", "repairing", "settingup", "unpacking", "activating", "executing", "ongoing", "underway":
		return toneBusy
	case "init", "initial", "initialization", "setup", "bootstrap", "upgrade", "update", "install", "installation", "create",
		"creation", "restart", "scale", "rollout", "rollback", "restore", "migration", "migrations", "maintenance", "recovery",
		"deploy", "provision", "reconcile", "reconciliation", "delete", "deletion", "failover", "switchover", "retry", "backup",
		"execution":
		return toneAction
	case "fail", "fails", "failed", "failing", "failure", "failures", "err", "error", "errors", "errored", "exception",
		"invalid", "degraded", "unhealthy", "denied", "forbidden", "unauthorized", "unauthenticated", "rejected", "refused",
		"crash", "crashed", "crashing", "crashloop", "backoff", "timeout", "timedout", "exceeded", "stalled", "stuck", "fatal",
		"broken", "conflict", "conflicts", "conflicted", "conflicting", "unsupported", "misconfigured", "misconfiguration",
		"aborted", "abandoned", "fault", "faulted", "faulty", "noncompliant", "lost", "dead", "offline", "critical",
		"cancelled", "canceled", "expired", "revoked", "abnormal", "unable", "cannot", "corrupt", "corrupted", "malformed",
		"incompatible", "incorrect", "illegal", "bad", "wrong", "panic", "killed", "oomkilled", "unrecoverable",
		"irreconcilable", "unsuccessful", "rolledback", "terminal", "problem", "problems", "infeasible", "impaired":
		return toneFailed
	}
	return toneUnknown
}

// closingTone reads the words that say something only at the end of a phrase,
// and not after a verb: "Up" and "LinkDown", but not "ScaleDown".
func closingTone(word string) tone {
	switch word {
	case "up", "green", "true", "yes":
		return toneGood
	case "open", "current":
		return toneStep
	case "off":
		return toneStopped
	case "false", "new":
		return toneLacking
	case "down", "red":
		return toneFailed
	}
	return toneUnknown
}

// wordTone reads one word, also one that is run together such as "notready".
func wordTone(word string) tone {
	if t := listedTone(word); t != toneUnknown {
		return t
	}
	for _, prefix := range []string{"not", "non", "un"} {
		if rest, found := strings.CutPrefix(word, prefix); found && listedTone(rest).isWell() {
			return toneLacking
		}
	}
	switch {
	case word == "noerror", word == "noerrors":
		return toneStep
	case endsInAny(word, "failed", "failure", "error", "backoff"):
		return toneFailed
	case endsInAny(word, "notready", "notfound"):
		return toneLacking
	case strings.HasPrefix(word, "cluster"):
		return listedTone(strings.TrimPrefix(word, "cluster"))
	case strings.HasSuffix(word, "ing") && len(word) > len("thing") && !isAny(word, "warning", "string", "nothing", "everything"):
		return toneAction
	}
	return toneUnknown
}

// idiom returns the one word that the first few words make, and how many they are.
func idiom(words []string) (word string, length int) {
	for length = min(3, len(words)); length > 1; length-- {
		switch word = strings.Join(words[:length], ""); word {
		case "inprogress", "uptodate", "insync", "outofsync", "outofdate", "timedout", "timeout", "backoff", "asexpected",
			"rolledout", "rolledback", "rollingout", "rollingback", "rollingupdate", "failingover", "failover", "shutdown",
			"poweredoff", "scaleddown", "scaledtozero", "atlatest", "backedup", "settingup", "noncompliant", "inuse", "noop":
			return word, length
		case "couldnot", "cannot", "cant", "couldnt": //nolint:misspell // Operators spell it so.
			return "cannot", length
		case "doesnt", "isnt", "hasnt":
			return "not", length
		case "failuredomain", "failuredomains", "failurepolicy", "failurethreshold", "errorbudget", "errorpages", "deadletter":
			// These are the names of things, and report nothing.
			return word, length
		}
	}
	return words[0], 1
}

func isAny(word string, choices ...string) bool { return slices.Contains(choices, word) }

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.Contains(text, p) })
}

func endsInAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.HasSuffix(text, p) })
}
