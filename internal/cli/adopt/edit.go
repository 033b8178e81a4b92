// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package adopt

import (
	"bytes"
	"maps"
	"reflect"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/fluxaddons/helm-health-controller/internal/cli/manifest"
	"github.com/fluxaddons/helm-health-controller/internal/cli/repository"
)

// edit makes a file's changes, one document at a time.
func (p *planner) edit(file *repository.File, changes []change) {
	text, err := manifest.Decode(file.Path, file.Data)
	byteOrderMark, isUTF8 := bytes.CutSuffix(file.Data, text)
	if err != nil || !isUTF8 {
		p.refuse(changes, "the file is UTF-16", "save it as UTF-8 and run adopt again")
		return
	}
	after, copied := slices.Clone(byteOrderMark), 0
	for len(changes) > 0 {
		section, count := changes[0].in.Section, 1
		for count < len(changes) && changes[count].in.Section == section {
			count++
		}
		after = append(after, text[copied:section.Offset]...)
		after = append(after, p.editDocument(changes[:count])...)
		copied, changes = section.Offset+len(section.Text), changes[count:]
	}
	after = append(after, text[copied:]...)
	if !bytes.Equal(after, file.Data) {
		p.edited[file] = after
		name := diffName(file.Path)
		p.Edits = append(p.Edits, Edit{
			Path: file.Path, Diff: udiff.Unified("a/"+name, "b/"+name, string(file.Data), string(after)), before: file.Data, after: after,
		})
	}
}

// editDocument returns a document's text with as many of the changes as are safe.
func (p *planner) editDocument(changes []change) []byte {
	root := changes[0].object.Root
	if root.Field("sops").Value != nil {
		p.refuse(changes, "SOPS signs the document", "decrypt it, run adopt again, and encrypt it")
		return root.Section.Text
	}
	labels := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return !c.isLabel() })
	others := slices.DeleteFunc(slices.Clone(changes), change.isLabel)
	text, made, left := root.Section.Text, []change(nil), changes
	for _, attempt := range [][2][]change{{changes, nil}, {others, labels}, {labels, others}} {
		if edited, ok := tryEdit(root, attempt[0]); ok {
			text, made, left = edited, attempt[0], attempt[1]
			break
		}
	}
	for _, c := range made {
		switch {
		case c.replaces():
			p.Replaced++
		case c.key == readyExprField:
			p.Expressions++
		case c.key == rulesField:
			p.Rules++
		default:
			p.Labels++
		}
	}
	p.refuse(left, "the edit would change another value, as through a YAML anchor", "write this part out as plain YAML and run adopt again")
	return text
}

func (p *planner) refuse(changes []change, why, fix string) {
	for _, c := range changes {
		p.markListed(c.object, c.need())
		p.gap(c.in, NotEditable, fix, "%s %s cannot be given %s: %s", c.object.GetKind(), c.object.GetName(), c.key, why)
	}
}

// tryEdit accepts a text only if, read again, it has the changes and no other
// difference. An anchor could otherwise carry an edit into a chart's values.
func tryEdit(root manifest.Document, changes []change) ([]byte, bool) {
	if len(changes) == 0 {
		return nil, false
	}
	// Last reads best. But a line that follows a block scalar can change it, and first is always safe.
	for _, where := range []place{last, first} {
		text := newText(root)
		var additions []addition
		for _, c := range changes {
			additions = append(additions, text.add(c, where))
		}
		if edited := text.bytes(); parsesTo(edited, root, additions) {
			return edited, true
		}
	}
	return nil, false
}

// addition is the value that a mapping's field is to have.
type addition struct {
	mapping map[string]any
	key     string
	value   any
}

// parsesTo reports whether a text is the document with the additions. It makes them for the comparison only.
func parsesTo(text []byte, root manifest.Document, additions []addition) bool {
	for _, a := range additions {
		if a.mapping == nil {
			return false
		}
		original := maps.Clone(a.mapping)
		defer func() {
			clear(a.mapping)
			maps.Copy(a.mapping, original)
		}()
		a.mapping[a.key] = a.value
	}
	var values []any
	err := manifest.Parse(root.File, text, func(doc manifest.Document) error {
		values = append(values, doc.Value)
		return nil
	})
	return err == nil && reflect.DeepEqual(values, []any{root.Value})
}
