// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"slices"
	"strings"
)

// conditionReader reads each condition in the light of the others, and of the phase.
type conditionReader struct {
	signals []signal
	// summed is set when a condition sums up the object.
	summed, hasReady, isReady bool
	// phase is toneGood or toneDone if a phase says that the object is well.
	phase tone
}

func newConditionReader(signals []signal, phase tone) conditionReader {
	r := conditionReader{signals: signals, phase: phase}
	for _, s := range signals {
		r.hasReady = r.hasReady || s.role == roleReady
		r.isReady = r.isReady || s.role == roleReady && s.isTrue()
		r.summed = r.summed || s.role == roleReady || s.role == roleGood
	}
	return r
}

// vouched reports whether something sums up the object, so that less is asked of the rest.
func (r conditionReader) vouched() bool { return r.summed || r.phase != toneUnknown }

// signs reads the conditions whose meaning is known, or whose reason is.
func (r conditionReader) signs() []Verdict {
	var signs []Verdict
	for _, s := range r.signals {
		needed := r.needs(s)
		switch {
		case s.stale && needed && !s.name.endsWith("initialized", "created", "bootstrapped"):
			signs = append(signs, s.outdated())
		case s.stale, s.minor && r.isReady && !needed:
		case needed && s.isTrue():
			signs = append(signs, s.affirmed())
		case needed, s.isFalse() && r.contradicts(s):
			signs = append(signs, s.unmet())
		case s.isTrue():
			if status := r.alarm(s); status != Current {
				signs = append(signs, Verdict{Status: status, Message: s.describe()})
			}
		}
	}
	return signs
}

// needs reports whether a condition must be True.
func (r conditionReader) needs(s signal) bool {
	switch {
	case s.role == roleReady:
		// What has run to its end is no longer ready, as a Pod is not.
		return r.phase != toneDone || s.why != toneDone || !s.isFalse()
	case s.role == roleGood:
		return !r.hasReady
	case s.role != roleStep, r.summed, r.phase == toneDone, s.falseAtRest():
		return false
	}
	return r.phase == toneUnknown || len(s.name) == 1 || s.why.isTrouble() || s.name.endsWith("ready", "available", "healthy", "synced", "succeeded")
}

// contradicts reports whether a False condition blocks although it is not needed:
// what sums up the object can lag, or describe only the last good state.
func (r conditionReader) contradicts(s signal) bool {
	switch {
	case s.name.is("healthy", "available", "synced", "reconciled", "accepted", "admitted", "valid", "resolvedrefs"):
		return s.why != toneIdle
	case s.role == roleStep:
		return s.why == toneFailed || !r.hasReady && r.phase != toneDone && !s.falseAtRest() && s.name.endsWith("ready", "available", "healthy")
	case s.role == roleOther:
		return s.why == toneFailed || !r.vouched() && (s.why == toneBusy || s.why == toneLacking && s.name.tone().isWell() && !s.falseAtRest())
	}
	// A Deployment and its imitators end a stuck rollout with Progressing False.
	return s.why == toneFailed && (s.role == roleGood || s.name.is("progressing"))
}

// alarm reads a True condition that is not needed.
func (r conditionReader) alarm(s signal) Status {
	switch {
	case s.role == roleFatal, s.role == roleFault && !r.isReady, s.role == roleGood && s.endedBadly(),
		s.role == roleOther && !r.vouched() && s.endedBadly():
		return Failed
	case s.role == roleBusy && !s.trueAtRest(), s.role == roleLack && !r.vouched():
		return InProgress
	}
	return Current
}

func (s signal) outdated() Verdict {
	return verdictf(InProgress, "the condition %s describes an earlier generation", s.kind)
}

// affirmed reads a good condition that is True, which its reason can undo.
func (s signal) affirmed() Verdict {
	switch {
	case s.endedBadly():
		return Verdict{Status: Failed, Message: s.describe()}
	case s.kind == "Running" && s.reason == "Running" && strings.Contains(fold(s.message), "reconcil"):
		// Ansible operators say so during a run, and give another reason after it.
		return Verdict{Status: InProgress, Message: s.describe()}
	}
	return Verdict{Status: Current, Message: s.message}
}

// unmet reads a good condition that is not True.
func (s signal) unmet() Verdict {
	if s.isFalse() && (soundsFailed(s.reason) || s.isRefusal()) {
		return Verdict{Status: Failed, Message: s.describe()}
	}
	return Verdict{Status: InProgress, Message: s.describe()}
}

// endedBadly recognises a True condition whose reason tells of a failure.
func (s signal) endedBadly() bool {
	return soundsFailed(s.reason) &&
		(s.name.endsWith("complete", "completed", "finished", "done") || phraseOf(s.reason).endsWith("failed", "failure", "error"))
}

// isRefusal reports whether False is an answer, not a step still to come.
func (s signal) isRefusal() bool {
	reason := phraseOf(s.reason)
	return s.name.is("succeeded", "accepted", "admitted", "valid", "resolvedrefs") &&
		reason.tone() != toneBusy && !strings.HasSuffix(reason.last(), "ing")
}

// falseAtRest recognises a False condition whose reason says that all is well, or
// that nothing was asked for. A reason that repeats the type says nothing.
func (s signal) falseAtRest() bool {
	switch {
	case !s.isFalse() || s.reason == "" || fold(s.reason) == fold(s.kind):
		return false
	case s.why == toneIdle, len(s.name) > 1 && strings.HasSuffix(fold(s.reason), "notconfigured"), s.name.endsWith("enabled") && s.why != toneFailed:
		return true
	case s.role == roleStep && wordTone(s.name.last()) != toneDone, s.role == roleStep && len(s.name) == 1:
		return false
	}
	return s.why == toneGood || s.why == toneDone || s.why == toneStep && phraseOf(s.reason).has("no")
}

// trueAtRest recognises the Deployment convention, in which Progressing stays
// True after a rollout has finished.
func (s signal) trueAtRest() bool {
	if !s.name.endsWith("progressing", "reconciling") || s.reason == "" {
		return false
	}
	return s.why == toneDone || s.why == toneGood && s.name.endsWith("progressing") && !phraseOf(s.reason).has("running", "active")
}

// onlyBegun finds a condition which says that work has begun, where none says
// that it has ended or that it has not failed.
func (r conditionReader) onlyBegun(task bool) (signal, bool) {
	var begun []signal
	for _, s := range r.signals {
		switch {
		case s.isTrue() && wordTone(s.name.last()) == toneDone && !s.isCheck(), !task && s.role == roleFatal:
			return signal{}, false
		case !s.isTrue():
		case task && isEarly(s.name), !task && len(s.name) > 1 && s.name.endsWith("started") && len(r.signals) == 1,
			s.name.endsWith("created") && s.name.has("pod", "job") && !s.name.has("cron") && s.kind == r.signals[len(r.signals)-1].kind:
			begun = append(begun, s)
		}
	}
	if len(begun) == 0 {
		return signal{}, false
	}
	return begun[len(begun)-1], true
}

// lastResort judges when nothing gave a sign. A condition of unknown meaning
// then vouches if it or its reason names something achieved, and so does a fault
// that is ruled out.
func (r conditionReader) lastResort() Verdict {
	vouched := slices.ContainsFunc(r.signals, signal.vouches)
	if open := r.openQuestions(vouched); len(open) > 0 {
		return open[0]
	}
	if vouched {
		return Verdict{Status: Current}
	}
	return verdictf(InProgress, "no condition says that it is ready")
}

// openQuestions returns the conditions that may be steps still to come: they are
// neither True nor at rest. One that means nothing to us yields to what vouches.
func (r conditionReader) openQuestions(vouched bool) []Verdict {
	var open []Verdict
	for _, s := range r.signals {
		meaningless := s.role == roleOther && s.name.tone() == toneUnknown && !endsInAny(s.name.last(), "ed") && !s.why.isTrouble()
		switch {
		case s.role == roleAdvisory, vouched && (meaningless || s.stale && s.isTrue()):
		case s.stale:
			open = append(open, s.outdated())
		case !s.isTrue() && (!s.isFalse() || s.role == roleOther && !s.falseAtRest() && !s.namesAnEvent()):
			open = append(open, Verdict{Status: InProgress, Message: s.describe()})
		}
	}
	return open
}

// onlyPreliminaries reports whether no step but the first ones has been taken.
func (r conditionReader) onlyPreliminaries() bool {
	return !slices.ContainsFunc(r.signals, func(s signal) bool {
		return s.role == roleStep && s.isTrue() && !s.isCheck() && (!isEarly(s.name) || s.name.endsWith("running"))
	})
}

func (s signal) isCheck() bool { return s.name.has("validation", "check", "checks", "preflight") }

// namesAnEvent recognises the types that are False on an ordinary day.
func (s signal) namesAnEvent() bool {
	return s.name.tone() == toneAction || s.name.tone() == toneStopped || s.name.tone() == toneBusy ||
		s.name.endsWith("detected", "enabled", "limited", "reached", "changed", "triggered", "fallback", "expiring", "updated", "upgraded")
}

func (s signal) vouches() bool {
	switch {
	case s.role == roleAdvisory, s.stale, !s.isTrue() && !s.isFalse():
		return false
	case s.isFalse():
		return s.role == roleFatal || s.role == roleFault || s.role == roleLack || s.falseAtRest() && s.why != toneIdle
	case s.role == roleBusy:
		return s.trueAtRest()
	case s.reason != "" && s.why.isWell(), s.name.tone().isWell(), phraseOf(s.message).startsWith("successfully"):
		return true
	}
	return s.name.tone() < toneStopped && s.why != toneBusy && endsInAny(s.name.last(), "ed", "able")
}
