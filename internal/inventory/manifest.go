// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/internal/health"
)

// maxDocumentBytes is above what the API server accepts as one object. It
// bounds the YAML parser, which takes many times a document's size.
const maxDocumentBytes = 4 << 20

var errTooMany = fmt.Errorf("%w: it has more than 10,000 objects", ErrTooLarge)

type document struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name         string `json:"name"`
		GenerateName string `json:"generateName"`
		Namespace    string `json:"namespace"`
	} `json:"metadata"`
	// Both are untyped because any kind may have such fields, in any shape.
	Spec  any `json:"spec"`
	Items any `json:"items"`
}

func parseManifest(manifest string) ([]Entry, error) {
	var entries []Entry
	index := 0
	for text := range documents(manifest) {
		if index++; len(text) > maxDocumentBytes {
			return nil, fmt.Errorf("%w: document %d of its manifest is over 4 MiB", ErrTooLarge, index)
		}
		// The short form fails where it has lost an anchor or half of a quoted text.
		found := appendDocument(nil, header(text), index, true)
		if len(found) != 1 || found[0].Err != nil || IsJob(found[0].Ref) || strings.HasSuffix(found[0].Kind, "List") {
			found = appendDocument(nil, []byte(text), index, true)
		}
		if entries = append(entries, found...); len(entries) > MaxObjects || index > 2*MaxObjects {
			return nil, errTooMany
		}
	}
	// The entries are kept for as long as the revision: no spare room, no repeated text.
	entries = slices.Clone(entries)
	texts := map[string]string{}
	for i := range entries {
		e := &entries[i]
		for _, text := range []*string{&e.Group, &e.Version, &e.Kind, &e.Namespace, &e.Name} {
			*text = cmp.Or(texts[*text], *text)
			texts[*text] = *text
		}
	}
	return entries, nil
}

// header keeps the three top-level blocks that name an object. Parsing the rest
// would be most of the work of a start.
func header(text string) (kept []byte) {
	wanted := false
	for line := range strings.Lines(text) {
		if line[0] != ' ' && !blank(line) {
			key, _, _ := strings.Cut(line, ":")
			wanted = key == "apiVersion" || key == "kind" || key == "metadata"
		}
		if wanted {
			kept = append(kept, line...)
		}
	}
	return kept
}

func appendDocument(entries []Entry, text []byte, index int, top bool) []Entry {
	bad := func(err error) []Entry {
		return append(entries, badEntry(fmt.Sprintf("manifest document %d", index), err))
	}
	var doc *document
	if yaml.Unmarshal(text, &doc) != nil {
		return bad(errors.New("it is not a Kubernetes object"))
	}
	if doc == nil || doc.Metadata.Name == "" && doc.Metadata.GenerateName != "" {
		// Helm does not record the name that the API server generated.
		return entries
	}
	if items, _ := doc.Items.([]any); top && strings.HasSuffix(doc.Kind, "List") && (items != nil || doc.Metadata.Name == "") {
		for _, item := range items {
			text, _ := yaml.Marshal(item)
			entries = appendDocument(entries, text, index, false)
		}
		return entries
	}
	e := Entry{Ref: health.Ref{
		GroupVersionKind: schema.FromAPIVersionAndKind(doc.APIVersion, doc.Kind),
		Namespace:        doc.Metadata.Namespace, Name: doc.Metadata.Name,
	}}
	if err := validate(e.Ref); err != nil {
		return bad(err)
	}
	spec, _ := doc.Spec.(map[string]any)
	e.HasTTL = IsJob(e.Ref) && spec["ttlSecondsAfterFinished"] != nil
	return append(entries, e)
}

// IsJob reports whether an object is one of Kubernetes' Jobs.
func IsJob(ref health.Ref) bool { return ref.Group == "batch" && ref.Kind == "Job" }

// documents splits a manifest where Helm does, at each line that starts with
// "---". The YAML parser would silently drop a second document left in a first.
func documents(manifest string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end, empty := 0, 0, true
		for line := range strings.Lines(manifest) {
			if rest, marker := strings.CutPrefix(line, "---"); marker {
				if !empty && !yield(manifest[start:end]) {
					return
				}
				start, empty = end+len("---"), blank(rest)
			} else {
				empty = empty && blank(line)
			}
			end += len(line)
		}
		if !empty {
			yield(manifest[start:])
		}
	}
}

func blank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}
