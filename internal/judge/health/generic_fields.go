// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"slices"
	"strings"
)

// summary is what the fields that sum up a status say.
type summary struct {
	signs []Verdict
	// firm is set if one of the signs leaves no need to look for errors or at parts.
	firm bool
	// phase is toneGood or toneDone if one of them says that all is well.
	phase tone
	// guesses block unless something sums up the object; unknown, unless anything vouches for it.
	guesses, unknown []Verdict
}

// summary reads phase words and ready flags, and the fields that the CRD points to.
func (p part) summary() summary {
	var s summary
	for _, f := range p.fields {
		if slices.ContainsFunc(p.shape.states, func(hinted stateField) bool { return hinted.name() == f.name }) {
			continue
		}
		if _, isFlag := f.value.(bool); isFlag && p.path == "" && f.words.is("status", "health") {
			p.addFlag(&s, f.name, f.value)
		} else if f.words.is("phase", "state", "status", "health") {
			p.addWord(&s, f.name, stateWord(f.value), nil)
		} else if f.words.is("ready", "healthy", "readytouse", "isready", "ishealthy") {
			p.addFlag(&s, f.name, f.value)
		}
	}
	for _, hinted := range p.shape.states {
		value := hinted.valueIn(p.state)
		if _, isFlag := flagValue(value); isFlag {
			p.addFlag(&s, hinted.name(), value)
		} else {
			p.addWord(&s, hinted.name(), stateWord(value), hinted.words)
		}
	}
	return s
}

// stateWord also reads a state that is told by its only key, as a container's is.
func stateWord(value any) string {
	if states, _ := value.(map[string]any); len(states) == 1 {
		for name, detail := range states {
			if _, isObject := detail.(map[string]any); isObject && len(phraseOf(name)) == 1 && toneOf(name) > toneIdle && name != "terminated" {
				return name
			}
		}
	}
	word, _ := value.(string)
	return word
}

func (p part) addWord(s *summary, name, word string, choices []string) {
	if word == "" {
		return
	}
	t := toneAmong(p.toneOf(word), word, choices)
	sign := p.sign(t, name, word)
	switch {
	case t == toneUnknown, t == toneIdle:
		s.unknown = append(s.unknown, sign)
	case t == toneAction:
		s.guesses = append(s.guesses, sign)
	case t == toneStep:
		s.signs = append(s.signs, sign)
	case t.isWell():
		s.signs, s.firm, s.phase = append(s.signs, sign), true, max(s.phase, t)
	default:
		s.signs, s.firm = append(s.signs, sign), true
	}
}

func (p part) addFlag(s *summary, name string, value any) {
	text, _ := value.(string)
	if set, isFlag := flagValue(value); isFlag && set {
		s.signs, s.firm, s.phase = append(s.signs, Verdict{Status: Current}), true, max(s.phase, toneGood)
	} else if isFlag {
		s.signs = append(s.signs, p.sign(toneLacking, name, "false"))
	} else if toneOf(text) != toneUnknown {
		p.addWord(s, name, text, nil)
	}
}

func flagValue(value any) (set, isFlag bool) {
	if text, isText := value.(string); isText {
		return strings.EqualFold(text, "true"), strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	}
	set, isFlag = value.(bool)
	return set, isFlag
}

// toneOf reads a state's word, in the light of what the object is.
func (p part) toneOf(word string) tone {
	t := toneOf(word)
	if p.task && (t == toneGood || t == toneStep) && isEarly(phraseOf(word)) {
		return toneBusy
	}
	if p.path != "" && fold(word) == "notconfigured" {
		return toneIdle
	}
	return t
}

func (p part) sign(t tone, name, word string) Verdict {
	v := Verdict{Status: InProgress, Message: cmp.Or(statusText(p.state), p.path+name+" is "+word)}
	if t.isWell() {
		v.Status = Current
	} else if t == toneFailed {
		v.Status = Failed
	}
	return v
}

// detailSigns reads the known words in fields such as syncStatus or currentState.
// Beside a good phase they may be about a feature that is not in use, or about
// an earlier attempt, so only present work and failures count.
func (p part) detailSigns(besidePhase bool) []Verdict {
	var signs []Verdict
	for _, f := range p.fields {
		word := stateWord(f.value)
		if word == "" || f.words.is("phase", "state", "status", "health") || besidePhase && f.words.startsWith("last") ||
			!f.words.endsWith("phase", "state", "status", "health", "condition", "compliant", "result", "stage", "progress", "verdict", "outcome") &&
				!endsInAny(f.name, "phase", "state", "status") {
			continue
		}
		t := p.toneOf(word)
		central := f.words.has("health", "sync", "current", "overall", "cluster", "ready", "deployment", "reconcile", "connection", "compliant")
		if t.isWell() || t >= toneBusy || t >= toneStopped && (central || !besidePhase) || t == toneAction && central && !besidePhase {
			signs = append(signs, p.sign(t, f.name, word))
		}
	}
	return append(signs, p.versionSigns()...)
}

// versionSigns finds an upgrade that a status tells of by naming two versions.
func (p part) versionSigns() []Verdict {
	have := p.state.text("currentVersion")
	want := cmp.Or(p.state.text("targetVersion"), p.state.text("desiredVersion"))
	if have == "" || want == "" || strings.Contains(have, strings.TrimPrefix(want, "v")) {
		return nil
	}
	return []Verdict{verdictf(InProgress, "version %s is wanted, and %s is installed", want, have)}
}

// flagSigns reads flags such as connected, hasErrors or upgrading. Beside a good
// phase, only those that contradict it outright count.
func (p part) flagSigns(besidePhase bool) []Verdict {
	var signs []Verdict
	for _, f := range p.fields {
		set, isFlag := flagValue(f.value)
		name := f.words
		if len(name) > 1 && name.startsWith("is", "has") {
			name = name[1:]
		}
		if !isFlag || isAdvisory(name) || name.has("allow", "enable", "enabled", "auto", "ignore", "skip", "on", "should") {
			continue
		}
		switch t := name.tone(); {
		case besidePhase && t != toneBusy && !name.is("success", "successful", "pass", "passed", "valid", "connected", "synced", "error", "failed"):
		case p.mustHold(name) && set:
			signs = append(signs, Verdict{Status: Current})
		case p.mustHold(name):
			signs = append(signs, p.sign(toneLacking, f.name, "false"))
		case set && p.task && name.is("running", "active"), set && t == toneBusy && wordTone(name.last()) == toneBusy && !name.endsWith("scaling"):
			signs = append(signs, p.sign(toneBusy, f.name, "true"))
		case set && (t == toneFailed || t == toneLacking && name.has("no", "not", "missing")):
			signs = append(signs, p.sign(t, f.name, "true"))
		}
	}
	return signs
}

// mustHold recognises the flags that are true of every healthy object. Parts,
// and names with a subject, have more flags that are rightly false.
func (p part) mustHold(name phrase) bool {
	switch {
	case p.task && name.is("running", "active"), name.has("no", "not"):
		return false
	case name.endsWith("ready", "healthy", "valid", "synced", "connected", "reachable"):
		return p.path == "" || len(name) == 1
	case p.path != "":
		return name.is("available", "success", "successful", "succeeded", "accepted", "applied", "enforced", "found")
	}
	return len(name) == 1 && name.tone().isWell() && closingTone(name[0]) == toneUnknown &&
		!name.is("inuse", "idle", "updated", "upgraded", "restored", "imported", "exported", "promoted", "migrated", "generated", "mounted", "attached")
}

// isAboutAnotherTime recognises the fields that hold a wish, a record or a copy.
func isAboutAnotherTime(name phrase) bool {
	return name.has("desired", "expected", "previous", "prev", "past", "history", "old") || name.startsWith("target") && name.endsWith("state", "phase", "status") ||
		name.is("atprovider") || name.has("last") && name.has("applied") ||
		name.endsWith("spec", "config", "configuration", "events", "labels", "annotations", "settings", "parameters", "template", "values")
}
