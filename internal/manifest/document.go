// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Error is a fault at a line of a file.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

func errorAt(file string, line int, format string, args ...any) error {
	return &Error{File: file, Line: line, Err: fmt.Errorf(format, args...)}
}

// Document is a YAML or JSON document, or a value inside one.
type Document struct {
	File string
	// Line is where the value starts. An absent value has its parent's.
	Line int
	// Node is nil for an absent value.
	Node *yaml.Node
	// Value has the types of an unstructured object.
	Value any
	// Discovered is set when the file was found in a directory, not named.
	Discovered bool
}

// Errorf returns an Error at the value's line.
func (d Document) Errorf(format string, args ...any) error {
	return errorAt(d.File, d.Line, format, args...)
}

// Field returns a field of a mapping. Its Value is nil if there is none.
func (d Document) Field(name string) Document {
	fields, _ := d.Value.(map[string]any)
	return d.child(fieldNode(d.Node, name), fields[name])
}

// Items returns the elements of a sequence.
func (d Document) Items() []Document {
	values, _ := d.Value.([]any)
	items := make([]Document, len(values))
	for i, value := range values {
		items[i] = d.child(resolve(d.Node).Content[i], value)
	}
	return items
}

func (d Document) child(node *yaml.Node, value any) Document {
	if d.Node, d.Value = node, value; node != nil {
		d.Line = node.Line
	}
	return d
}

// fieldNode follows aliases and merge keys.
func fieldNode(node *yaml.Node, name string) *yaml.Node {
	if node = resolve(node); node == nil || node.Kind != yaml.MappingNode {
		return nil
	}
	var merged []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		switch key, value := resolve(pair[0]), resolve(pair[1]); {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case key.Value == name:
			return pair[1]
		}
	}
	for _, defaults := range merged {
		if found := fieldNode(defaults, name); found != nil {
			return found
		}
	}
	return nil
}

var kindName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]*$`)

// Object is a Kubernetes object and where it was read.
type Object struct {
	*unstructured.Unstructured
	Source Document
}

// HoldsObjects tells what is meant as Kubernetes objects from other data, such
// as a values file.
func (d Document) HoldsObjects() bool {
	marked := func(d Document) bool { return d.Field("apiVersion").Value != nil && d.Field("kind").Value != nil }
	return marked(d) || d.Field("kind").Value != nil && d.Field("metadata").Value != nil ||
		d.Field("apiVersion").Value != nil && d.Field("metadata").Value != nil || slices.ContainsFunc(d.Items(), marked)
}

// Objects returns the document's object, or those of a List or a sequence.
func (d Document) Objects() ([]Object, error) { return d.appendObjects(nil, "", "") }

// appendObjects takes the type that the items of a list such as PodList omit.
func (d Document) appendObjects(objects []Object, apiVersion, kind string) ([]Object, error) {
	items := d
	if _, isSequence := d.Value.([]any); !isSequence {
		u, err := d.object(apiVersion, kind)
		if err != nil {
			return nil, err
		}
		_, hasItems := u.Object["items"]
		var isList bool
		if kind, isList = strings.CutSuffix(u.GetKind(), "List"); !isList || !hasItems && kind != "" {
			return append(objects, Object{u, d}), nil
		}
		apiVersion, items = u.GetAPIVersion(), d.Field("items")
		if _, ok := items.Value.([]any); !ok && items.Value != nil || !hasItems {
			return nil, items.Errorf("a List needs a list of items")
		}
	}
	if kind == "" {
		apiVersion = ""
	}
	for _, item := range items.Items() {
		var err error
		if objects, err = item.appendObjects(objects, apiVersion, kind); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func (d Document) object(apiVersion, kind string) (*unstructured.Unstructured, error) {
	fields, ok := d.Value.(map[string]any)
	if !ok {
		return nil, d.Errorf("not a Kubernetes object; expected YAML or JSON with apiVersion and kind, as from kubectl get -o yaml")
	}
	for _, f := range [][2]string{{"apiVersion", apiVersion}, {"kind", kind}} {
		name, implied := f[0], f[1]
		if fields[name] == nil {
			fields[name] = implied
		}
		if text, _ := fields[name].(string); text == "" {
			return nil, d.Field(name).Errorf("the object has no %s", name)
		}
	}
	u := &unstructured.Unstructured{Object: fields}
	if gv, err := schema.ParseGroupVersion(u.GetAPIVersion()); err != nil || gv.Version == "" || gv.Group == "" && gv.Version != "v1" {
		// Read as the core group, it would be healthy by existing.
		return nil, d.Field("apiVersion").Errorf("apiVersion %q is neither v1 nor GROUP/VERSION", u.GetAPIVersion())
	}
	if kind := u.GetKind(); !kindName.MatchString(kind) || !strings.Contains(u.GetAPIVersion(), ".") && kind[0] > 'Z' {
		// So would a misspelling of one of Kubernetes' own kinds.
		return nil, d.Field("kind").Errorf("%q is not the name of a kind, such as Deployment", kind)
	}
	metadata := d.Field("metadata")
	if _, ok := metadata.Value.(map[string]any); !ok && metadata.Value != nil {
		return nil, metadata.Errorf("metadata must be a mapping")
	}
	for _, name := range []string{"name", "namespace"} {
		field := metadata.Field(name)
		if _, ok := field.Value.(string); !ok && field.Value != nil {
			return nil, field.Errorf("metadata.%s must be a string; put it in quotes", name)
		}
	}
	return u, nil
}
