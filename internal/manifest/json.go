// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"go.yaml.in/yaml/v3"
)

var jsonStart = regexp.MustCompile(`^(\s*//.*\n)*\s*(\[\s*)?\{\s*["/]`)

// checkJSON reports whether data is a series of JSON values. The error is set
// if it only starts like one; it may still be YAML.
func checkJSON(file string, data []byte) (bool, error) {
	if !jsonStart.Match(data) {
		return false, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	for {
		start := int(decoder.InputOffset())
		err := decoder.Decode(new(json.RawMessage))
		if errors.Is(err, io.EOF) {
			return true, nil
		}
		if err != nil {
			// A Decoder's offsets leave out some of what it has read; Unmarshal's do not.
			offset := len(data)
			if syntax := (*json.SyntaxError)(nil); errors.As(json.Unmarshal(data[start:], new(json.RawMessage)), &syntax) {
				offset = start + int(syntax.Offset)
			}
			return false, errorAt(file, lineAt(data, offset-1), "invalid JSON: %w", err)
		}
	}
}

// jsonParser turns valid JSON into YAML nodes, so that both have lines.
type jsonParser struct {
	*json.Decoder
	data         []byte
	offset, line int
}

func parseJSON(data []byte, emit func(*yaml.Node) error) error {
	p := &jsonParser{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	p.UseNumber()
	for p.More() {
		node, err := p.node()
		if err == nil {
			err = emit(node)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *jsonParser) node() (*yaml.Node, error) {
	token, err := p.Token()
	if err != nil {
		return nil, err
	}
	end := int(p.InputOffset())
	p.line += bytes.Count(p.data[p.offset:end], []byte("\n"))
	p.offset = end
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: p.line}
	switch token := token.(type) {
	case nil:
		node.Value = "null"
	case string:
		node.Tag, node.Style, node.Value = "!!str", yaml.DoubleQuotedStyle, token
	case json.Delim:
		if node.Kind = yaml.SequenceNode; token == '{' {
			node.Kind = yaml.MappingNode
		}
		for p.More() {
			child, err := p.node()
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err = p.Token()
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, err
}
