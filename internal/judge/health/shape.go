// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"maps"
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

func (f stateField) valueIn(state fields) any {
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
	return s.silent == other.silent && s.sumsUp == other.sumsUp && s.countsReady == other.countsReady &&
		slices.EqualFunc(s.states, other.states, func(a, b stateField) bool {
			return a.name() == b.name() && a.promised == b.promised && slices.Equal(a.words, b.words)
		})
}

// awaited names the state that the operator is due to report, if it has reported none.
func (s Shape) awaited(state fields) string {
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
	spec := fields(u.Object).object("spec")
	definitions := map[schema.GroupVersionKind]Definition{}
	for _, version := range spec.list("versions") {
		root := version.object("schema", "openAPIV3Schema")
		shape := shapeOf(root, version.list("additionalPrinterColumns"))
		// A legacy CRD keeps what its schema does not list.
		shape.silent = shape.silent && !spec.flag("preserveUnknownFields")
		gvk := schema.GroupVersionKind{Group: spec.text("group"), Version: version.text("name"), Kind: spec.text("names", "kind")}
		// In the CRDs of apiextensions.k8s.io/v1beta1, all versions may share the subresource.
		definitions[gvk] = Definition{version.get("subresources", "status") != nil || spec.get("subresources", "status") != nil, shape}
	}
	return definitions
}

// ShapeOfSchema digests a kind's schema as the API server publishes it, which is
// without printer columns.
func ShapeOfSchema(root map[string]any) Shape { return shapeOf(root, nil) }

func shapeOf(root fields, columns []fields) Shape {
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
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		named := isAny(name, "phase", "state", "status", "health")
		s.sumsUp = s.sumsUp || named || name == "conditions" || name == "ready"
		words := enumOf(properties.object(name))
		if len(words) > 0 && (named || !hasColumn && tellsAState(phraseOf(name), words)) {
			s.add(stateField{path: name, words: words})
		}
	}
	return s
}

func (s *Shape) add(f stateField) {
	repeated := slices.ContainsFunc(s.states, func(other stateField) bool { return other.name() == f.name() })
	if !repeated && len(s.states) < maxStateFields && len(f.name()) <= maxStateText {
		s.states = append(s.states, f)
	}
}

// isClosed reports whether the API server drops the fields that a schema does not list.
func isClosed(node fields) bool {
	return !node.flag("x-kubernetes-preserve-unknown-fields") && (node["additionalProperties"] == nil || node["additionalProperties"] == false) &&
		node["$ref"] == nil && node["allOf"] == nil
}

var (
	fieldColumn     = regexp.MustCompile(`^\.status\.([\w-]+(?:\.[\w-]+)*)$`)
	conditionColumn = regexp.MustCompile(`^\.status\.conditions\[\?\(@\.type ?== ?\\?["']([^"'\\]+)\\?["']\)\]\.status$`)
)

// columnField reads a printer column whose heading says that it shows the state.
func columnField(column, status fields) (f stateField, isState bool) {
	if !phraseOf(column.text("name")).is("status", "state", "phase", "ready", "health", "healthy", "stage", "result", "condition") {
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
	node := status
	for name := range strings.SplitSeq(match[1], ".") {
		node = node.object("properties", name)
	}
	// A column of messages is for people, and one of numbers is a count.
	isText := phraseOf(match[1]).endsWith("message", "msg", "reason", "error", "description", "details")
	f = stateField{path: match[1], words: enumOf(node), promised: node != nil}
	return f, !isText && isAny(node.text("type"), "", "string", "boolean") && isAny(column.text("type"), "string", "boolean")
}

func enumOf(node fields) []string {
	values, _ := node["enum"].([]any)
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

// tellsAState recognises the enum of a life cycle: it has work or a failure in it.
func tellsAState(name phrase, words []string) bool {
	return !isAboutAnotherTime(name) && !name.startsWith("last") && !name.endsWith("type", "reason", "policy", "mode", "action") &&
		slices.ContainsFunc(words, func(word string) bool { return toneOf(word) >= toneBusy })
}

// toneAmong reads a word again, knowing which others the field can hold.
func toneAmong(t tone, word string, choices []string) tone {
	if !slices.Contains(choices, word) {
		return t
	}
	others := map[tone]int{}
	for _, choice := range choices {
		if choice != word {
			others[toneOf(choice)]++
		}
	}
	hasGoal := others[toneGood]+others[toneDone] > 0
	switch {
	case t == toneGood && fold(word) == "running" && others[toneDone] > 0 && others[toneGood] == 0,
		t == toneStep && hasGoal && isEarly(phraseOf(word)), t <= toneAction && hasGoal:
		// A better word is still to come.
		return toneBusy
	case t <= toneAction && others[toneStep]+others[toneUnknown] == 0 && (t == toneUnknown || others[toneAction] == 0) && others[toneBusy]+others[toneFailed] > 0:
		// Every other word is known not to be the goal.
		return toneGood
	}
	return t
}
