// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// problemSigns reads the ways in which a status with no phase says that
// something is wrong: errors, lists of problems, and a message or a reason.
func (p part) problemSigns() []Verdict {
	var signs []Verdict
	for _, f := range p.fields {
		if text := problemIn(f); text != "" {
			signs = append(signs, Verdict{Status: Failed, Message: text})
		} else if text := firstOf(f.value); text != "" && namesStragglers(f) {
			signs = append(signs, verdictf(InProgress, "%s%s: %s", p.path, f.name, text))
		}
	}
	if level := cmp.Or(p.state.text("level"), p.state.text("severity")); p.path != "" && isAny(fold(level), "error", "fatal") {
		signs = append(signs, p.sign(toneFailed, "level", level))
	}
	if len(signs) > 0 || p.path != "" {
		return signs
	}
	for _, f := range p.fields {
		text, _ := f.value.(string)
		if !f.words.is("message", "msg", "reason", "value", "description", "details", "statusmessage", "statusreason", "statereason", "lastmessage") {
			continue
		}
		// A sentence may tell of one step, so only a word or two can vouch.
		switch t, words := p.toneOf(text), phraseOf(text); {
		case t == toneFailed, t == toneBusy && wordTone(words[0]) == toneBusy, t == toneLacking && words.has("not", "missing"),
			(t == toneGood || t == toneDone) && len(words) <= 2:
			signs = append(signs, Verdict{Status: p.sign(t, f.name, text).Status, Message: text})
		}
	}
	return signs
}

// problemIn returns the text of a field that holds an error or a list of them.
func problemIn(f field) string {
	name := f.words
	if name.endsWith("message", "messages", "msg", "reason", "detail", "details", "description", "text", "list", "info") {
		name = name[:len(name)-1]
	}
	_, isList := f.value.([]any)
	switch {
	case name.endsWith("error", "errors", "err", "failure", "failures", "fail", "failed", "problem", "problems", "issues", "exception", "conflicts") &&
		!name.has("on", "ignore", "ignored", "max", "allowed"):
		return firstOf(f.value)
	case isList && name.startsWith("failed", "failing", "invalid", "unhealthy") && firstOf(f.value) != "":
		return f.name + ": " + firstOf(f.value)
	}
	return ""
}

// namesStragglers recognises a list of the parts that are not there yet.
func namesStragglers(f field) bool {
	_, isList := f.value.([]any)
	return isList && (f.words.startsWith("missing", "unready", "unavailable", "unresolved", "unreachable", "starting") ||
		f.words.startsWith("not", "non") && f.words.has("ready"))
}

// firstOf returns the first thing that a text, a list or an object says.
func firstOf(value any) string {
	switch v := value.(type) {
	case string:
		if _, err := time.Parse(time.RFC3339, v); err == nil || isAny(fold(v), "", "none", "nil", "null", "false", "0", "ok", "na", "noerror", "noerrors") {
			return ""
		}
		return v
	case []any:
		for _, item := range v {
			if text := firstOf(item); text != "" {
				return text
			}
		}
	case map[string]any:
		for _, name := range append([]string{"message", "error", "description", "reason", "name"}, slices.Sorted(maps.Keys(v))...) {
			// Only one level is searched, so that the time is linear.
			if text, _ := v[name].(string); firstOf(text) != "" {
				return text
			} else if list, isList := v[name].([]any); isList && len(list) > 0 {
				return name
			}
		}
	}
	return ""
}

// statusText returns what a status says in its own words.
func statusText(state fields) string {
	for _, name := range []string{"error", "errorMessage", "errorMsg", "errMsg", "failureMessage", "failureReason", "errors"} {
		if text := firstOf(state[name]); text != "" {
			return text
		}
	}
	return cmp.Or(state.text("message"), state.text("lastError"), state.text("phaseReason"), state.text("reason"), state.text("description"))
}
