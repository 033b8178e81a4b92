// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package manifest

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
)

// Parse visits the documents of a file's content that are not empty.
func Parse(file string, data []byte, visit func(Document) error) error {
	data, err := toUTF8(file, data)
	if err != nil {
		return err
	}
	c := &converter{file: file, budget: aliasAllowance + len(data)}
	emit := func(node *yaml.Node) error {
		value, err := c.value(node, 0, false)
		if err != nil || value == nil {
			return err
		}
		return visit(Document{File: file, Line: node.Line, Node: node, Value: value})
	}
	// JSON is not quite YAML: it has surrogate pairs, and jq writes values with
	// no separator between them.
	isJSON, jsonErr := checkJSON(file, data)
	if isJSON {
		return parseJSON(data, emit)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for first := true; ; first = false {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && jsonErr != nil && (first || !bytes.Contains(data, []byte("\n---"))):
			return jsonErr
		case err != nil:
			return syntaxError(file, data, err)
		}
		for _, node := range doc.Content {
			if err := emit(node); err != nil {
				return err
			}
		}
	}
}

// toUTF8 decodes UTF-16, which Windows PowerShell's > writes, and drops byte
// order marks, also those of files that were joined.
func toUTF8(file string, data []byte) ([]byte, error) {
	if len(data) >= 2 {
		little := data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0
		big := data[0] == 0xfe && data[1] == 0xff || data[0] == 0 && data[1] != 0
		if little || big {
			order := unicode.LittleEndian
			if big {
				order = unicode.BigEndian
			}
			var err error
			if data, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err != nil {
				return nil, errorAt(file, 1, "reading UTF-16: %w", err)
			}
		}
	}
	const bom = "\uFEFF"
	data = bytes.TrimLeft(data, bom)
	if bytes.Contains(data, []byte("\n"+bom)) {
		data = bytes.ReplaceAll(data, []byte("\n"+bom), []byte("\n"))
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		at := bytes.IndexFunc(data, func(r rune) bool { return r == utf8.RuneError || r == 0 })
		return nil, errorAt(file, lineAt(data, at), "not UTF-8 or UTF-16 text; save the file as UTF-8")
	}
	return data, nil
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
}

var (
	yamlLine      = regexp.MustCompile(`^line (\d+): (.*)`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
)

// syntaxError finds the line of a fault, which the YAML parser gives only in
// its text, and not for every fault.
func syntaxError(file string, data []byte, err error) error {
	text, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if m := yamlLine.FindStringSubmatch(text); m != nil {
		line, _ = strconv.Atoi(m[1])
		text = m[2]
		// The parser counts lines from zero, and only its scanner from one.
		if strings.HasPrefix(text, "did not find expected") && containsAny(text, "key", "node content", "'-'", "','", "<document") {
			line++
		}
	} else if m := unknownAnchor.FindStringSubmatch(text); m != nil {
		line = lineAt(data, bytes.Index(data, []byte("*"+m[1])))
	} else if strings.Contains(text, "control characters") {
		line = lineAt(data, bytes.IndexFunc(data, func(r rune) bool {
			return r < ' ' && !strings.ContainsRune("\t\r\n", r) || r >= 0x7f && r < 0xa0 && r != 0x85
		}))
	}
	return errorAt(file, line, "invalid YAML: %s%s", text, hint(data, line))
}

// hint names what editors and chat windows leave at or just above a line.
func hint(data []byte, line int) string {
	var near string
	n := 0
	for text := range bytes.Lines(data) {
		if n++; n > line {
			break
		} else if n >= line-1 {
			near += "\n" + string(text)
		}
	}
	switch {
	case strings.Contains(near, "\n\t"):
		return "; indent with spaces, not tabs"
	case strings.Contains(near, "\n```"):
		return "; remove the Markdown fence"
	case strings.Contains(near, "\u00a0"):
		return "; replace the no-break space with a space"
	}
	return ""
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
