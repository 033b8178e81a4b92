// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

const jobHeader = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: a}\n"

// allocatedBy counts garbage too, so it is more than the peak.
func allocatedBy(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestADocumentTakesBoundedMemory(t *testing.T) {
	merges := "m0: &m0 {a: b}\n"
	for i := range 40 {
		merges += fmt.Sprintf("m%d: &m%[1]d {<<: [*m%[2]d, *m%[2]d]}\n", i+1, i)
	}
	for name, c := range map[string]struct {
		document string
		refused  bool
	}{
		"short items":              {jobHeader + "spec: [" + strings.Repeat("0,", 2_000_000) + "]", true},
		"short lines":              {jobHeader + "spec:\n" + strings.Repeat("-\n", 2_000_000), true},
		"short keys in metadata":   {"kind: ConfigMap\nmetadata: {" + strings.Repeat("a,", 2_000_000) + "name: a}", true},
		"merges that double":       {jobHeader + merges + "spec: {<<: *m40}", true},
		"a long text, often named": {jobHeader + "a: &a " + strings.Repeat("x", 1<<20) + "\nspec: [" + strings.Repeat("*a,", 300) + "]", false},
		"short items that we skip": {"kind: Big\nmetadata: {name: a}\nspec: [" + strings.Repeat("0,", 2_000_000) + "]", false},
		"as many items as may be":  {jobHeader + "spec: [" + strings.Repeat("0,", maxDocumentItems-10) + "]", false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			var entries []Entry
			var err error
			g.Expect(allocatedBy(func() { entries, err = parseManifest(c.document) })).To(BeNumerically("<", 128<<20))
			if c.refused {
				g.Expect(err).To(And(MatchError(ErrTooLarge), MatchError(ContainSubstring("document 1 of its manifest has over 400,000"))))
			} else {
				g.Expect(entries, err).To(HaveExactElements(HaveField("Name", "a")))
			}
		})
	}
}

// FuzzManifest checks that memory stays in proportion to the text, and that
// every document is an object or says that it is not.
func FuzzManifest(f *testing.F) {
	for _, seed := range []string{
		configMap("a") + "\n---\n" + jobHeader + "spec: {ttlSecondsAfterFinished: 0}",
		"{kind: List, items: [&a " + configMap("a") + ", *a, 1, null]}",
		"x: &x {name: a}\nkind: Secret\nmetadata: {<<: [*x]}", "a: &a {<<: *a}\n<<: *a", "kind: [a]\nmetadata: 1", "? [[[[{a,b}]]]]\n---\n- - - -",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, manifest string) {
		g := NewWithT(t)
		var entries []Entry
		g.Expect(allocatedBy(func() { entries, _ = parseManifest(manifest) })).To(BeNumerically("<", 16<<20+8192*len(manifest)))
		for _, e := range entries {
			if e.Err == nil {
				g.Expect(validate(e.Ref)).To(Succeed())
			}
		}
	})
}
