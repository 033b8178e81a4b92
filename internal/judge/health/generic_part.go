// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"maps"
	"slices"
)

const (
	// maxNesting is how far below status the generic judge looks.
	maxNesting = 3
	// maxCounts bounds the counts that are compared with each other.
	maxCounts = 100
)

// part is a status, or something inside one that may have a state of its own,
// such as a parent of a route.
type part struct {
	state fields
	// fields are the state's, in name order, less wishes and records.
	fields []field
	// counts are the state's whole numbers, wishes included.
	counts []field
	// path leads from the status to the part. It is empty or ends in a dot.
	path  string
	depth int
	// spec and shape are set for the status itself.
	spec  fields
	shape Shape

	generation      int64
	task, scheduled bool
}

type field struct {
	name  string
	words phrase
	value any
}

func statusPart(obj fields, shape Shape) part {
	state := obj.object("status")
	if word := obj.text("status"); word != "" {
		state = fields{"status": word}
	}
	p := part{
		spec: obj.object("spec"), shape: shape, generation: obj.number("metadata", "generation"),
		task: isTask(obj), scheduled: isScheduled(obj),
	}
	return p.holding(state)
}

func (p part) holding(state fields) part {
	p.state, p.fields, p.counts = state, nil, nil
	for _, name := range slices.Sorted(maps.Keys(state)) {
		f := field{name, phraseOf(name), state[name]}
		if _, isCount := f.value.(int64); isCount && len(p.counts) < maxCounts {
			p.counts = append(p.counts, f)
		}
		if !isAboutAnotherTime(f.words) {
			p.fields = append(p.fields, f)
		}
	}
	return p
}

// signs gathers evidence from the strongest down. The weaker kinds are read only
// where the part does not sum itself up, because they may describe a past
// operation or something that is allowed to be down. summed says that it does.
func (p part) signs() (signs []Verdict, summed bool) {
	said := p.summary()
	conditions := newConditionReader(signalsOf(p.state, p.generation), said.phase)
	signs = append(conditions.signs(), said.signs...)
	if !conditions.summed {
		signs = slices.Concat(signs, p.detailSigns(said.firm), p.flagSigns(said.firm))
	}
	if conditions.summed || said.firm {
		if len(signs) > 0 && worst(signs).Status == Current && said.phase != toneDone && !p.task {
			signs = append(signs, p.shortfalls()...)
		}
		return signs, true
	}
	signs = slices.Concat(p.problemSigns(), signs, p.countSigns(), p.omittedCountSigns(), said.guesses, p.nestedSigns())
	if begun, found := conditions.onlyBegun(p.task); found && !p.hasEnded() {
		signs = append(signs, verdictf(InProgress, "%s is True, and no condition says that it has finished", begun.kind))
	}
	switch {
	case p.path != "":
	case len(signs) == 0:
		signs = p.lastResort(said, conditions)
	case conditions.onlyPreliminaries():
		signs = append(signs, conditions.openQuestions(true)...)
	}
	return signs, false
}

// lastResort reads what counts only where nothing of known meaning does.
func (p part) lastResort(said summary, conditions conditionReader) []Verdict {
	signs := append(p.failureCountSigns(), said.unknown...)
	if len(conditions.signals) > 0 {
		signs = append(signs, conditions.lastResort())
	}
	if len(signs) == 0 && p.task && !p.hasEnded() && p.hasTime("start", "started") {
		return []Verdict{verdictf(InProgress, "it has started and not finished")}
	}
	return signs
}

func (p part) hasEnded() bool {
	return p.hasTime("completion", "completed", "finish", "finished", "end", "ended", "stop", "stopped")
}

// hasTime looks for a field such as startTime or finishedAt.
func (p part) hasTime(events ...string) bool {
	return slices.ContainsFunc(p.fields, func(f field) bool {
		return f.words.startsWith(events...) && f.words.endsWith("time", "timestamp", "at") && !isBlank(f.value)
	})
}

func (p part) nestedSigns() []Verdict {
	if p.depth == maxNesting {
		return nil
	}
	var signs []Verdict
	for _, f := range p.fields {
		if f.name == "conditions" {
			continue
		}
		inner := part{path: p.path + f.name + ".", depth: p.depth + 1, generation: p.generation, task: p.task, scheduled: p.scheduled}
		states := append(p.state.list(f.name), p.state.object(f.name))
		if f.words.endsWith("conditions", "condition") && len(states) > 1 && states[0].text("type") != "" {
			states = []fields{{"conditions": f.value}}
		}
		for _, state := range states {
			if len(state) > 0 {
				found, _ := inner.holding(state).signs()
				for _, sign := range found {
					// A part that serves does not show that the whole does.
					sign.Serving = false
					signs = append(signs, sign)
				}
			}
		}
	}
	return signs
}
