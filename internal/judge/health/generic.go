// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"slices"

	"github.com/fluxaddons/helm-health-controller/internal/judge/cel"
)

// Gap says what the generic judge missed in an object, and so who else is worth asking.
type Gap uint8

const (
	// NoGap is a verdict that stands by itself.
	NoGap Gap = iota
	// NoSummary is a verdict on an object that does not sum itself up in a known
	// way. It depends on the kind's CRD, which may say which field is the state.
	NoSummary
	// NoEvidence is a verdict for want of a better. The CRD, and then the
	// workloads that the object owns, may give one.
	NoEvidence
)

// judgeGeneric judges a kind that nobody has described, by common conventions.
// Each convention may give a sign; the worst sign wins, so that one hopeful
// field cannot hide another's failure.
func judgeGeneric(obj fields, reportsStatus bool, shape *Shape) Verdict {
	v := genericVerdict(obj, reportsStatus, Shape{})
	// The CRD is read only for objects that leave a gap, so it may change no other verdict.
	if v.Gap != NoGap && shape != nil {
		v = genericVerdict(obj, reportsStatus, *shape)
		v.Gap = max(v.Gap, NoSummary)
	}
	if v.Rule == "" {
		v.Rule = RuleGeneric
	}
	return v
}

func genericVerdict(obj fields, reportsStatus bool, shape Shape) Verdict {
	if message, behind := unobserved(obj, reportsStatus); behind {
		return Verdict{Status: InProgress, Message: message}
	}
	status := statusPart(obj, shape)
	signs, summed := status.signs()
	v := Verdict{Status: Current}
	if len(signs) > 0 {
		v = worst(signs)
	}
	switch awaited := shape.awaited(status.state); {
	case v.Status != Failed && stoppedAsAsked(obj, status):
		return stopped("as its spec asks")
	case summed && len(signs) > 0:
		return v
	case v.Status == Current && awaited != "":
		return verdictf(InProgress, "its operator has not reported %s yet", awaited)
	case len(signs) > 0:
		v.Gap = NoSummary
		return v
	case !reportsStatus || shape.silent || hasSpoken(obj):
		return Verdict{Status: Current, Rule: RuleExists, Gap: NoEvidence}
	}
	v = verdictf(InProgress, "no status yet; if this kind never reports one, exclude it or give it the rule current: \"true\"")
	if !shape.sumsUp {
		v.Gap = NoEvidence
	}
	return v
}

// unobserved also knows the other names that operators give observedGeneration.
func unobserved(obj fields, reportsStatus bool) (message string, behind bool) {
	// Without a status subresource, writing the status makes a new generation.
	if obj.get("status", "observedGeneration") != nil || !reportsStatus {
		return cel.Unobserved(obj)
	}
	for _, name := range []string{"lastObservedGeneration", "reconciledGeneration", "lastReconciledGeneration", "syncedGeneration", "lastSyncedGeneration"} {
		if seen := obj.number("status", name); seen > 0 {
			return cel.Unobserved(fields{"metadata": obj["metadata"], "status": map[string]any{"observedGeneration": seen}})
		}
	}
	return "", false
}

// worst returns the first of the worst signs.
func worst(signs []Verdict) Verdict {
	return slices.MinFunc(signs, func(a, b Verdict) int { return severity(b.Status) - severity(a.Status) })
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
	status := statusPart(obj, Shape{})
	said := status.summary()
	signals := signalsOf(status.state, status.generation)
	if found := append(newConditionReader(signals, said.phase).signs(), said.signs...); len(found) > 0 && worst(found).Status != Current {
		return worst(found).Message
	}
	for _, s := range signals {
		if !s.isTrue() && s.message != "" && s.role < roleFatal {
			return s.message
		}
	}
	if text := statusText(status.state); text != "" {
		return text
	}
	if found, _ := status.signs(); len(found) > 0 && worst(found).Status != Current {
		return worst(found).Message
	}
	for _, name := range []string{"phase", "state", "status", "health"} {
		if word := status.state.text(name); word != "" {
			return name + " is " + word
		}
	}
	return ""
}
