// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package generic

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// node is a map in an unstructured object. Whatever is absent or has another
// type reads as the zero value, so no object can panic the judge.
type node map[string]any

func (n node) get(path ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(n, path...)
	return value
}

func (n node) text(path ...string) string {
	s, _ := n.get(path...).(string)
	return s
}

func (n node) object(path ...string) node {
	m, _ := n.get(path...).(map[string]any)
	return m
}

func (n node) list(path ...string) (nodes []node) {
	items, _ := n.get(path...).([]any)
	for _, item := range items {
		if m, isMap := item.(map[string]any); isMap {
			nodes = append(nodes, m)
		}
	}
	return nodes
}

type field struct {
	name  string
	words phrase
	value any
}

// fields returns the node's fields in name order.
func (n node) fields() (all []field) {
	for _, name := range slices.Sorted(maps.Keys(n)) {
		all = append(all, field{name, phraseOf(name), n[name]})
	}
	return all
}

func isBlank(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(v)), func(inner any) bool { return !isBlank(inner) })
	case []any:
		return len(v) == 0
	}
	return value == nil || value == "" || value == int64(0)
}
