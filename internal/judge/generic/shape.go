// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package generic

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// These keep a Shape small, whatever the CRD holds.
const (
	maxStateFields = 4
	maxStateWords  = 64
	maxStateText   = 200
)

// Shape is the little that the generic judge needs of one version of a CRD. The
// zero Shape says nothing.
type Shape struct {
	// silent says that the status can hold nothing, so none is to come.
	silent bool
	// sumsUp says that the status has room for conditions or a phase.
	sumsUp bool
	// countsReady says that it has a count of ready replicas.
	countsReady bool
	// ends says that it has room for the time at which the object finished.
	ends bool
	// states are the fields that the author means as the state.
	states []stateField
}

// stateField is a field of the status, or the status of one condition.
type stateField struct {
	// path leads from the status to the field, with dots between the names.
	path      string
	condition string
	// words are the field's enum.
	words []string
	// promised says that a printer column shows it and the schema has it.
	promised bool
}

func (f stateField) name() string {
	if f.condition != "" {
		return "the condition " + f.condition
	}
	return f.path
}

func (f stateField) valueIn(state node) any {
	if f.condition == "" {
		return state.get(strings.Split(f.path, ".")...)
	}
	for _, item := range state.list("conditions") {
		if item.text("type") == f.condition {
			return item["status"]
		}
	}
	return nil
}

// Equal reports whether two shapes give the same verdicts.
func (s Shape) Equal(other Shape) bool {
	return s.silent == other.silent && s.sumsUp == other.sumsUp && s.countsReady == other.countsReady && s.ends == other.ends &&
		slices.EqualFunc(s.states, other.states, func(a, b stateField) bool {
			return a.name() == b.name() && a.promised == b.promised && slices.Equal(a.words, b.words)
		})
}

// awaited names the state that the operator is due to report, if it has reported none.
func (s Shape) awaited(state node) string {
	if slices.ContainsFunc(s.states, func(f stateField) bool { return !isBlank(f.valueIn(state)) }) {
		return ""
	}
	for _, f := range s.states {
		if f.promised && f.condition == "" {
			return "status." + f.path
		} else if f.promised {
			return f.name()
		}
	}
	return ""
}

// Definition is what a CRD says of one version of its kind.
type Definition struct {
	// ReportsStatus says that the kind has a status subresource.
	ReportsStatus bool
	Shape         Shape
}

// DefinitionsOf digests a CustomResourceDefinition. Any other object has none.
func DefinitionsOf(u *unstructured.Unstructured) map[schema.GroupVersionKind]Definition {
	if u.GroupVersionKind().GroupKind().String() != "CustomResourceDefinition.apiextensions.k8s.io" {
		return nil
	}
	spec := node(u.Object).object("spec")
	definitions := map[schema.GroupVersionKind]Definition{}
	for _, version := range spec.list("versions") {
		root := version.object("schema", "openAPIV3Schema")
		shape := shapeOf(root, version.list("additionalPrinterColumns"))
		// A legacy CRD keeps what its schema does not list.
		shape.silent = shape.silent && spec["preserveUnknownFields"] != true
		gvk := schema.GroupVersionKind{Group: spec.text("group"), Version: version.text("name"), Kind: spec.text("names", "kind")}
		// In the CRDs of apiextensions.k8s.io/v1beta1, all versions may share the subresource.
		definitions[gvk] = Definition{version.get("subresources", "status") != nil || spec.get("subresources", "status") != nil, shape}
	}
	return definitions
}

// ShapeOfSchema digests a kind's schema as the API server publishes it, which is
// without printer columns.
func ShapeOfSchema(root map[string]any) Shape { return shapeOf(root, nil) }

func shapeOf(root node, columns []node) Shape {
	status := root.object("properties", "status")
	properties := status.object("properties")
	s := Shape{countsReady: properties["readyReplicas"] != nil || properties["availableReplicas"] != nil}
	if status == nil {
		s.silent = len(root.object("properties")) > 0 && isClosed(root)
	} else {
		s.silent = len(properties) == 0 && status.text("type") == "object" && isClosed(status)
	}
	for _, column := range columns {
		if f, isState := columnField(column, status); isState {
			s.add(f)
		}
	}
	hasColumn := len(s.states) > 0
	s.ends = hasEndTime(status, maxNesting)
	for _, f := range properties.fields() {
		named := known.Fields.States.has(f.name)
		s.sumsUp = s.sumsUp || named || f.name == "conditions" || f.name == "ready"
		words := enumOf(properties.object(f.name))
		if len(words) > 0 && (named || !hasColumn && tellsAState(f.words, words)) {
			s.add(stateField{path: f.name, words: words})
		}
	}
	return s
}

// hasEndTime looks in a schema for a field such as completionTime.
func hasEndTime(property node, depth int) bool {
	inner := property.object("properties").fields()
	return timeField(inner, known.Fields.Ends) != "" ||
		depth > 1 && slices.ContainsFunc(inner, func(f field) bool { return hasEndTime(property.object("properties", f.name), depth-1) })
}

func (s *Shape) add(f stateField) {
	repeated := slices.ContainsFunc(s.states, func(other stateField) bool { return other.name() == f.name() })
	if !repeated && len(s.states) < maxStateFields && len(f.name()) <= maxStateText {
		s.states = append(s.states, f)
	}
}

// isClosed reports whether the API server drops the fields that a schema does not list.
func isClosed(property node) bool {
	return property["x-kubernetes-preserve-unknown-fields"] != true && (property["additionalProperties"] == nil || property["additionalProperties"] == false) &&
		property["$ref"] == nil && property["allOf"] == nil
}

var (
	fieldColumn     = regexp.MustCompile(`^\.status\.([\w-]+(?:\.[\w-]+)*)$`)
	conditionColumn = regexp.MustCompile(`^\.status\.conditions\[\?\(@\.type ?== ?\\?["']([^"'\\]+)\\?["']\)\]\.status$`)
)

// columnField reads a printer column whose heading says that it shows the state.
func columnField(column, status node) (f stateField, isState bool) {
	if heading := phraseOf(column.text("name")); !heading.is(known.Fields.States) && !heading.is(known.Fields.Flags) {
		return f, false
	}
	if match := conditionColumn.FindStringSubmatch(column.text("jsonPath")); match != nil {
		// A column may as well show a condition that is bad when True.
		r := roleOf(phraseOf(match[1]))
		return stateField{condition: match[1], promised: true}, r < roleFatal && r != roleAdvisory
	}
	match := fieldColumn.FindStringSubmatch(column.text("jsonPath"))
	if match == nil {
		return f, false
	}
	property := status
	for name := range strings.SplitSeq(match[1], ".") {
		property = property.object("properties", name)
	}
	// A column of messages is for people, and one of numbers is a count.
	isText := phraseOf(match[1]).endsIn(known.Fields.Texts) || phraseOf(match[1]).endsIn(known.Fields.Errors)
	isWord := wordList{"string", "boolean"}
	f = stateField{path: match[1], words: enumOf(property), promised: property != nil}
	return f, !isText && isWord.has(cmp.Or(property.text("type"), "string")) && isWord.has(column.text("type"))
}

func enumOf(property node) []string {
	values, _ := property["enum"].([]any)
	if len(values) > maxStateWords {
		return nil
	}
	var words []string
	for _, value := range values {
		if word, _ := value.(string); word != "" && len(word) <= maxStateText {
			words = append(words, word)
		}
	}
	return words
}

// tellsAState recognises the enum of a life cycle: it has both work and a good end in it.
func tellsAState(name phrase, words []string) bool {
	some := func(meanings ...meaning) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(meanings, meaningOf(word)) })
	}
	return !name.has(known.Fields.Others) && name.first() != "last" && !name.endsIn(known.Fields.Texts) && some(busy) && some(good, done)
}

// meaningAmong reads a word, knowing which others its field can hold.
func meaningAmong(word string, choices []string) meaning {
	words := phraseOf(word)
	m := words.meaning()
	if !slices.Contains(choices, word) {
		return m
	}
	others := map[meaning]int{}
	for _, choice := range choices {
		if choice != word {
			others[meaningOf(choice)]++
		}
	}
	hasGoal := others[good]+others[done] > 0
	switch {
	case words.joined() == "running" && others[done] > 0 && others[good] == 0,
		hasGoal && (m == step && words.endsIn(known.Early) || m == unknown && words.soundsOngoing()):
		// A better word is still to come.
		return busy
	case m == unknown && !hasGoal && others[step]+others[unknown] == 0 && others[busy]+others[failed] > 0:
		// Every other word is known not to be the goal.
		return good
	}
	return m
}
