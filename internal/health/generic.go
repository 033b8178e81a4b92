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
	if found := signs(obj); len(found) > 0 {
		return generic(worst(found))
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

// worst returns the first of the worst signs.
func worst(signs []Verdict) Verdict {
	return slices.MinFunc(signs, func(a, b Verdict) int { return severity(b.Status) - severity(a.Status) })
}

// signs gathers evidence from the strongest down. The weaker kinds are read only
// where the object does not sum itself up, because they may describe a past
// operation or a part that is allowed to be down.
func signs(obj fields) []Verdict {
	conditions := obj.conditions()
	found, decisive := conditionSigns(conditions)
	known, unknown := summarySigns(obj)
	found = append(found, known...)
	if decisive {
		return found
	}
	state := obj.object("status")
	found = append(found, detailSigns(state)...)
	found = append(found, shortfalls(obj)...)
	if len(known) > 0 {
		return found
	}
	found = append(found, faultSigns(obj)...)
	found = append(found, unknown...)
	if len(found) == 0 && len(conditions) > 0 {
		found = append(found, judgeUnknownConditions(conditions))
	}
	found = append(found, nestedSigns(state, obj.number("metadata", "generation"), 0)...)
	return append(found, replicaSigns(obj)...)
}

// hasSpoken reports whether status holds more than the placeholders that
// defaulting or an operator's first write leaves.
func hasSpoken(obj fields) bool {
	_, expectsConditions := obj.object("status")["conditions"]
	for name, value := range obj.object("status") {
		if !isBlank(value) && name != "conditions" && (name != "observedGeneration" || !expectsConditions) {
			return true
		}
	}
	return false
}

func isBlank(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		for _, inner := range v {
			if !isBlank(inner) {
				return false
			}
		}
		return true
	case []any:
		return len(v) == 0
	}
	return value == nil || value == "" || value == int64(0)
}

// ownWords finds the object's own account of why it is not healthy, for a rule
// that has no message.
func ownWords(obj fields) string {
	conditions := obj.conditions()
	found, _ := conditionSigns(conditions)
	known, _ := summarySigns(obj)
	if found = append(found, known...); len(found) > 0 && worst(found).Status != Current {
		return worst(found).Message
	}
	for _, c := range conditions {
		if r := roleOf(c.kind); !c.isTrue() && c.message != "" && r != roleFatal && r != roleFault && r != roleBusy {
			return c.message
		}
	}
	if text := statusText(obj.object("status")); text != "" {
		return text
	}
	if found = signs(obj); len(found) > 0 && worst(found).Status != Current {
		return worst(found).Message
	}
	for _, name := range phaseFields() {
		if word := obj.text("status", name); word != "" {
			return name + " is " + word
		}
	}
	return ""
}

func errorText(state fields) string {
	text := cmp.Or(state.text("error"), state.text("error", "message"), state.text("errorMessage"),
		state.text("errorMsg"), state.text("errMsg"), state.text("failureMessage"), state.text("failureReason"))
	if errs, _ := state.get("errors").([]any); text == "" && len(errs) > 0 {
		first := fields{"first": errs[0]}
		text = cmp.Or(first.text("first"), first.text("first", "message"))
	}
	if slices.Contains([]string{"none", "nil", "null", "false"}, fold(text)) {
		return ""
	}
	return text
}

func statusText(state fields) string {
	return cmp.Or(errorText(state), state.text("message"), state.text("lastError"),
		state.text("phaseReason"), state.text("reason"), state.text("description"))
}
