// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import "maps"

// withSpec lets the library's rules look into the spec of an object that has
// none, because all its fields are optional or because it is an excerpt.
func withSpec(obj fields) fields {
	if obj.get("spec") != nil {
		return obj
	}
	out := maps.Clone(obj)
	out["spec"] = map[string]any{}
	return out
}

// withGeneration lets the library's rules read metadata.generation of a
// manifest that has none, which happens only offline. It is then taken to be
// the generation that the status describes.
func withGeneration(obj fields) fields {
	if obj.get("metadata", "generation") != nil {
		return obj
	}
	var newest int64
	for _, c := range obj.list("status", "conditions") {
		newest = max(newest, c.number("observedGeneration"))
	}
	metadata := map[string]any{}
	maps.Copy(metadata, obj.object("metadata"))
	metadata["generation"] = obj.numberOr(newest, "status", "observedGeneration")
	out := maps.Clone(obj)
	out["metadata"] = metadata
	return out
}
