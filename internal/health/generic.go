// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"cmp"
	"slices"

	"github.com/fluxaddons/helm-health-controller/internal/cel"
)

// judgeGeneric judges a kind that nobody has described, by common conventions.
// Each convention may give a sign; the worst sign wins, so that one hopeful
// field cannot hide another's failure.
func judgeGeneric(obj fields, reportsStatus bool) Verdict {
	if message, behind := cel.Unobserved(obj); behind {
		return generic(Verdict{Status: InProgress, Message: message})
	}
	conditions := obj.conditions()
	signs, decisive := conditionSigns(conditions)
	signs = append(signs, fieldSigns(obj, decisive)...)
	if len(signs) > 0 {
		return generic(slices.MinFunc(signs, func(a, b Verdict) int { return severity(b.Status) - severity(a.Status) }))
	}
	if len(conditions) > 0 {
		return generic(judgeUnknownConditions(conditions))
	}
	if reportsStatus && !hasSpoken(obj) {
		return generic(verdictf(InProgress, "no status yet; if this kind never reports one, exclude it or give it the rule current: \"true\""))
	}
	return Verdict{Status: Current, Rule: RuleExists}
}

func generic(v Verdict) Verdict {
	v.Rule = RuleGeneric
	return v
}

// hasSpoken reports whether status holds more than the placeholders that
// defaulting or an operator's first write leaves.
func hasSpoken(obj fields) bool {
	if text := obj.text("status"); text != "" {
		return true
	}
	_, expectsConditions := obj.object("status")["conditions"]
	for name, value := range obj.object("status") {
		switch v := value.(type) {
		case nil:
		case map[string]any:
			if len(v) > 0 {
				return true
			}
		case []any:
			if len(v) > 0 && name != "conditions" {
				return true
			}
		default:
			if v != "" && (name != "observedGeneration" || !expectsConditions) {
				return true
			}
		}
	}
	return false
}

// conditionSigns reads the conditions whose meaning is known. decisive is set
// when one of them sums up the object.
func conditionSigns(conditions []condition) (signs []Verdict, decisive bool) {
	has := func(r role) bool {
		return slices.ContainsFunc(conditions, func(c condition) bool { return roleOf(c.kind) == r })
	}
	hasReady := has(roleReady)
	decisive = hasReady || has(roleGood)
	for _, c := range conditions {
		r := roleOf(c.kind)
		needed := r == roleReady || r == roleGood && !hasReady || r == roleStep && !decisive
		// Ready can lag behind these, or describe only the last good state.
		overrules := slices.Contains([]string{"healthy", "available", "synced", "reconciled"}, fold(c.kind))
		switch {
		case c.stale && needed:
			signs = append(signs, verdictf(InProgress, "the condition %s describes an earlier generation", c.kind))
		case c.stale:
		case needed && c.isTrue():
			signs = append(signs, Verdict{Status: Current, Message: c.message})
		case needed, overrules && c.isFalse():
			s := InProgress
			if c.isFalse() && (soundsFailed(c.reason) || fold(c.kind) == "succeeded") {
				s = Failed
			}
			signs = append(signs, Verdict{Status: s, Message: c.describe()})
		case !c.isTrue():
		case r == roleFatal, r == roleFault && !isReady(conditions):
			signs = append(signs, Verdict{Status: Failed, Message: c.describe()})
		case r == roleBusy && !atRest(c):
			signs = append(signs, Verdict{Status: InProgress, Message: c.describe()})
		}
	}
	return signs, decisive
}

func isReady(conditions []condition) bool {
	return slices.ContainsFunc(conditions, func(c condition) bool { return roleOf(c.kind) == roleReady && c.isTrue() })
}

// atRest recognises the Deployment convention, in which Progressing stays True
// after a rollout has finished.
func atRest(c condition) bool {
	return fold(c.kind) == "progressing" && !containsAny(fold(c.reason), "unavailable", "not", "incomplete") &&
		containsAny(fold(c.reason), "available", "complete", "succe", "finished", "reconciled", "deployed", "ready")
}

// judgeUnknownConditions is the last resort. Their polarity is unknown, so one
// that is not True blocks, unless it names something that should not be.
func judgeUnknownConditions(conditions []condition) Verdict {
	affirmed := false
	for _, c := range conditions {
		if roleOf(c.kind) != roleOther || containsAny(fold(c.kind), "paused", "suspended", "stopped", "warning") {
			continue
		}
		if !c.isTrue() || c.stale {
			return Verdict{Status: InProgress, Message: c.describe()}
		}
		affirmed = true
	}
	if !affirmed {
		return verdictf(InProgress, "no condition says that it is ready")
	}
	return Verdict{Status: Current}
}

// fieldSigns reads phase words, ready flags and replica counts. An unknown word
// blocks only where nothing else vouches for the object.
func fieldSigns(obj fields, decisive bool) []Verdict {
	var signs, unknown []Verdict
	for _, name := range phaseFields() {
		word := obj.text("status", name)
		if word == "" {
			continue
		}
		s, known := phaseStatus(word)
		sign := Verdict{Status: s, Message: cmp.Or(statusText(obj), name+" is "+word)}
		if known {
			signs = append(signs, sign)
		} else {
			unknown = append(unknown, sign)
		}
	}
	if word := obj.text("status"); word != "" {
		s, _ := phaseStatus(word)
		signs = append(signs, Verdict{Status: s, Message: "status is " + word})
	}
	for _, name := range []string{"ready", "healthy", "readyToUse"} {
		switch obj.get("status", name) {
		case true:
			signs = append(signs, Verdict{Status: Current})
		case false:
			signs = append(signs, Verdict{Status: InProgress, Message: cmp.Or(statusText(obj), name+" is false")})
		}
	}
	if decisive || len(signs) > 0 {
		return signs
	}
	if text := errorText(obj); text != "" {
		return []Verdict{{Status: Failed, Message: text}}
	}
	for _, name := range []string{"readyReplicas", "availableReplicas"} {
		if ready := obj.numberOr(-1, "status", name); ready >= 0 {
			want := obj.numberOr(obj.number("status", "replicas"), "spec", "replicas")
			return append(unknown, counted(ready, want, "replicas are ready"))
		}
	}
	return unknown
}

func phaseFields() []string { return []string{"phase", "state", "status", "health"} }

func errorText(obj fields) string {
	return cmp.Or(obj.text("status", "error"), obj.text("status", "error", "message"),
		obj.text("status", "errorMessage"), obj.text("status", "failureMessage"))
}

func statusText(obj fields) string {
	return cmp.Or(errorText(obj), obj.text("status", "message"), obj.text("status", "lastError"),
		obj.text("status", "phaseReason"), obj.text("status", "reason"), obj.text("status", "description"))
}

// ownWords finds the object's own account of why it is not healthy, for a rule
// that has no message.
func ownWords(obj fields) string {
	conditions := obj.conditions()
	signs, decisive := conditionSigns(conditions)
	signs = append(signs, fieldSigns(obj, decisive)...)
	slices.SortStableFunc(signs, func(a, b Verdict) int { return severity(b.Status) - severity(a.Status) })
	if len(signs) > 0 && signs[0].Status != Current {
		return signs[0].Message
	}
	for _, c := range conditions {
		if r := roleOf(c.kind); !c.isTrue() && c.message != "" && r != roleFatal && r != roleFault && r != roleBusy {
			return c.message
		}
	}
	if text := statusText(obj); text != "" {
		return text
	}
	for _, name := range phaseFields() {
		if word := obj.text("status", name); word != "" {
			return name + " is " + word
		}
	}
	return ""
}
