// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// maxPhrase is how many bytes of a text are read for their meaning.
const maxPhrase = 300

// phrase is a name or a text as words in lower case.
type phrase []string

// phraseOf splits at separators and at changes of case: "TLSNotReady" and
// "tls_not_ready" are the same three words.
func phraseOf(text string) phrase {
	var words []string
	separator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for field := range strings.FieldsFuncSeq(text[:min(len(text), maxPhrase)], separator) {
		runes, start := []rune(field), 0
		for i := 1; i <= len(runes); i++ {
			if i == len(runes) || startsWord(runes, i) {
				words, start = append(words, strings.ToLower(string(runes[start:i]))), i
			}
		}
	}
	var p phrase
	for len(words) > 0 {
		word, length := idiom(words)
		p, words = append(p, word), words[length:]
	}
	return p
}

func startsWord(runes []rune, i int) bool {
	return unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
}

// fold drops letter case and separators: "Not_Ready" and "not ready" are "notready".
func fold(text string) string { return strings.Join(phraseOf(text), "") }

func (p phrase) is(choices ...string) bool { return isAny(strings.Join(p, ""), choices...) }

func (p phrase) has(choices ...string) bool {
	return slices.ContainsFunc(p, func(word string) bool { return isAny(word, choices...) })
}

func (p phrase) startsWith(choices ...string) bool { return p[:min(1, len(p))].has(choices...) }

func (p phrase) endsWith(choices ...string) bool { return isAny(p.last(), choices...) }

func (p phrase) last() string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1]
}

// toneOf reads a phase, a reason or a message.
func toneOf(text string) tone {
	t := phraseOf(text).tone()
	if have, want, found := fraction(text); found && have < want && t < toneLacking {
		return toneLacking
	}
	return t
}

// soundsFailed reports whether a reason or a phase names a fault.
func soundsFailed(text string) bool { return phraseOf(text).tone() == toneFailed }

func (p phrase) tone() tone {
	if p.is("warning") {
		return toneLacking
	}
	tones := append([]tone{toneUnknown}, p.tones()...)
	switch t := slices.Max(tones); {
	case t == toneBusy && tones[len(tones)-1] == toneDone && len(p) <= 3 && !slices.Contains(tones, toneLacking) &&
		!p.has("waiting", "wait", "awaiting", "pending", "inprogress"):
		// "ScalingComplete" names the work that has ended.
		return toneDone
	case (t == toneStep || t == toneGood) && slices.Contains(tones, toneAction) && p.has("running", "started", "scheduled", "accepted") && len(p) <= 3:
		// "UpgradeStarted" and "RunningMigrations" are about the work, not the object.
		return toneAction
	case t < toneLacking && p.endsWith("required", "needed") && !p.has("no", "not"), p.startsWith("needs", "requires") && t != toneFailed:
		return toneLacking
	default:
		return t
	}
}

// tones gives each word that says something its tone. A negation turns the next
// such word round, and one that finds none says that something is lacking.
func (p phrase) tones() []tone {
	var tones []tone
	negated := false
	for i, word := range p {
		t := wordTone(word)
		if t == toneUnknown && i == len(p)-1 && (i == 0 || wordTone(p[i-1]) == toneUnknown && !strings.HasSuffix(p[i-1], "ed")) {
			t = closingTone(word)
		}
		switch {
		case isAny(word, "no", "not", "non", "without", "never"):
			negated = true
		case t == toneFailed && (i > 0 && p[i-1] == "0" || i+1 < len(p) && p[i+1] == "0"):
			// "0 failed" and "errors: 0".
		case negated && isAny(word, "needed", "required", "requested", "applicable", "enabled", "change", "changes", "drift", "warnings"):
			tones, negated = append(tones, toneIdle), false
		case t == toneUnknown, negated && t == toneAction:
		case negated:
			tones, negated = append(tones, opposite(t)), false
			if t == toneFailed && p[i+1:].is("found", "detected", "present") {
				return tones
			}
		default:
			tones = append(tones, t)
		}
	}
	if negated {
		tones = append(tones, toneLacking)
	}
	return tones
}

func opposite(t tone) tone {
	switch {
	case t.isWell():
		return toneLacking
	case t == toneFailed:
		return toneStep
	}
	return toneIdle
}

var fractionPattern = regexp.MustCompile(`(?:^|[ (:])(\d{1,6}) ?/ ?(\d{1,6})(?:$|[ ),])`)

// fraction finds a count such as "2/3" in a text.
func fraction(text string) (have, want int64, found bool) {
	if !strings.Contains(text, "/") {
		return 0, 0, false
	}
	match := fractionPattern.FindStringSubmatch(text[:min(len(text), maxPhrase)])
	if match == nil {
		return 0, 0, false
	}
	// Six digits always parse.
	have, _ = strconv.ParseInt(match[1], 10, 64)
	want, _ = strconv.ParseInt(match[2], 10, 64)
	return have, want, true
}
