// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package manifest

import (
	"math"

	"go.yaml.in/yaml/v3"
)

const (
	// aliasAllowance is what aliases may add to a file beyond its own size. A
	// value counts as valueBytes plus its text.
	aliasAllowance = 16 << 20
	valueBytes     = 16
	// maxDepth also ends an alias that contains itself.
	maxDepth = 1000
)

// converter makes of YAML nodes the values that kubectl would send.
type converter struct {
	file   string
	budget int
}

func (c *converter) value(node *yaml.Node, depth int, aliased bool) (any, error) {
	if aliased {
		if c.budget -= valueBytes + len(node.Value); c.budget < 0 {
			return nil, errorAt(c.file, node.Line, "YAML aliases expand to over 16 MiB more than the file's size")
		}
	}
	if depth > maxDepth {
		return nil, errorAt(c.file, node.Line, "values or YAML aliases are nested more than %d deep", maxDepth)
	}
	switch node.Kind {
	case yaml.AliasNode:
		return c.value(node.Alias, depth+1, true)
	case yaml.MappingNode:
		return c.mapping(node, depth, aliased)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, child := range node.Content {
			var err error
			if items[i], err = c.value(child, depth+1, aliased); err != nil {
				return nil, err
			}
		}
		return items, nil
	default:
		return c.scalar(node)
	}
}

func (c *converter) mapping(node *yaml.Node, depth int, aliased bool) (map[string]any, error) {
	fields := make(map[string]any, len(node.Content)/2)
	var merged []any
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := resolve(node.Content[i])
		if key.Kind != yaml.ScalarNode {
			return nil, errorAt(c.file, key.Line, "a key must be text; if this is a template, render it first")
		}
		// Two objects with no separator would otherwise be read as the last one.
		if _, twice := fields[key.Value]; twice {
			hint := ""
			if depth == 0 {
				hint = "; is a --- missing between two objects?"
			}
			return nil, errorAt(c.file, key.Line, "the key %q appears twice%s", key.Value, hint)
		}
		value, err := c.value(node.Content[i+1], depth+1, aliased)
		if err != nil {
			return nil, err
		}
		if key.Tag != "!!merge" {
			fields[key.Value] = value
		} else if several, ok := value.([]any); ok {
			merged = append(merged, several...)
		} else {
			merged = append(merged, value)
		}
	}
	for _, value := range merged {
		defaults, ok := value.(map[string]any)
		if !ok {
			return nil, errorAt(c.file, node.Line, "<< takes a mapping or a list of mappings")
		}
		for name, value := range defaults {
			if _, set := fields[name]; !set {
				fields[name] = value
			}
		}
	}
	return fields, nil
}

func (c *converter) scalar(node *yaml.Node) (any, error) {
	switch node.ShortTag() {
	case "!!null", "!!bool", "!!int", "!!float":
	default:
		// Kubernetes reads YAML 1.1, which has more words for true and false.
		if node.Style == 0 {
			switch node.Value {
			case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
				return true, nil
			case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
				return false, nil
			}
		}
		return node.Value, nil
	}
	var value any
	if err := node.Decode(&value); err != nil {
		return nil, errorAt(c.file, node.Line, "%q is not a valid %s", node.Value, node.ShortTag())
	}
	switch v := value.(type) {
	case int:
		return int64(v), nil
	case uint64:
		return float64(v), nil
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, errorAt(c.file, node.Line, "%s is not a number that Kubernetes can store", node.Value)
		}
		// An API server hands 2.0 back as 2.
		if v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			return int64(v), nil
		}
	}
	return value, nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
