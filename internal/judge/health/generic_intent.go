// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import "slices"

// isTask guesses from its kind's name and its spec that an object runs to
// completion, and so is not done while it runs.
func isTask(obj fields) bool {
	kind, spec := phraseOf(obj.text("kind")), obj.object("spec")
	if isScheduled(obj) || kind.has("stream", "streaming") {
		return false
	}
	return kind.endsWith("job", "run", "backup", "restore", "snapshot", "build", "workflow", "migration", "migrate", "task", "upgrade",
		"execution", "operation", "experiment", "trial", "test", "scan", "dump", "clone", "rebalance", "switchover") ||
		endsInAny(obj.text("kind"), "OpsRequest", "BackupSession", "RestoreSession", "DataImport", "DataExport", "DataLoad") ||
		slices.ContainsFunc([]string{"backoffLimit", "ttlSecondsAfterFinished", "completions", "runPolicy"},
			func(name string) bool { return spec[name] != nil })
}

func isScheduled(obj fields) bool {
	return phraseOf(obj.text("kind")).has("cron", "schedule", "scheduled", "recurring", "periodic", "continuous") ||
		!isBlank(obj.get("spec", "schedule")) || !isBlank(obj.get("spec", "cron"))
}

// isEarly recognises the good words that, for a task, come before its end.
func isEarly(p phrase) bool {
	return p.endsWith("running", "active", "working", "created", "accepted", "admitted", "started", "scheduled", "initialized", "validated")
}

// stoppedAsAsked reports whether the spec stops the object, and it has got there.
func stoppedAsAsked(obj fields, status part) bool {
	if !asksToStop(obj.object("spec")) {
		return false
	}
	state := status.state
	if obj.get("spec", "replicas") == int64(0) && state["replicas"] == int64(0) {
		return true
	}
	var said []phrase
	for name := range state {
		if phraseOf(name).endsWith("phase", "state", "status") && !isAboutAnotherTime(phraseOf(name)) {
			said = append(said, phraseOf(state.text(name)))
		}
	}
	for _, s := range signalsOf(state, status.generation) {
		if s.isTrue() && !s.stale && len(s.name) == 1 {
			said = append(said, s.name)
		} else if s.isFalse() && !s.stale && s.role >= roleReady && s.role <= roleStep {
			said = append(said, phraseOf(s.reason))
		}
	}
	// "Paused" may as well mean that the operator was told not to apply the spec.
	nothingRuns := isScheduled(obj) || state.numberOr(state.numberOr(-1, "size"), "replicas") == 0
	return slices.ContainsFunc(said, func(p phrase) bool {
		return p.is("disabled") || p.tone() == toneStopped && (nothingRuns || !p.has("paused", "suspended"))
	})
}

func asksToStop(spec fields) bool {
	for name, value := range spec {
		switch fold(name) {
		case "stop", "stopped", "halt", "halted", "hibernate", "hibernated", "shutdown", "suspend", "suspended", "pause", "paused":
			if value == true {
				return true
			}
		case "running", "started", "enabled", "active":
			if value == false {
				return true
			}
		case "replicas", "size", "instances":
			if value == int64(0) {
				return true
			}
		case "state", "desiredstate", "targetstate", "powerstate", "runstrategy":
			if toneOf(spec.text(name)) == toneStopped {
				return true
			}
		}
	}
	return false
}
