// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func corpusFile(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("HEALTH_CORPUS_DIR")
	if dir == "" {
		t.Skip("HEALTH_CORPUS_DIR is not set")
	}
	return filepath.Join(dir, name)
}

func TestCorpusOfReportedFaults(t *testing.T) {
	cases := readLists[struct {
		Case   string
		Expect []Status
		Object unstructured.Unstructured
	}](t, corpusFile(t, "reported.yaml"))
	NewWithT(t).Expect(cases).NotTo(BeEmpty())
	for _, c := range cases {
		if v := verdictOn(t, builtin(t), &c.Object); !slices.Contains(c.Expect, v.Status) {
			t.Errorf("%s: got %+v, want %s", c.Case, v, c.Expect)
		}
	}
}

type score struct{ unhealthy, falseReady, healthy, falseBlock, exact int }

// add reports whether the verdict would put a gate in the wrong position.
func (s *score) add(want, got Status) (wrong bool) {
	total, misses := &s.unhealthy, &s.falseReady
	if want == Current {
		total, misses = &s.healthy, &s.falseBlock
	}
	*total++
	if wrong = (want == Current) != (got == Current); wrong {
		*misses++
	}
	if got == want {
		s.exact++
	}
	return wrong
}

func (s score) String() string {
	return fmt.Sprintf("false Ready %d/%d, false block %d/%d, exact %d/%d",
		s.falseReady, s.unhealthy, s.falseBlock, s.healthy, s.exact, s.healthy+s.unhealthy)
}

func TestCorpusAccuracy(t *testing.T) {
	g := NewWithT(t)
	data, err := os.ReadFile(corpusFile(t, "argo-health.jsonl"))
	g.Expect(err).NotTo(HaveOccurred())
	disputed := map[string]bool{}
	for _, d := range readLists[struct{ ID, Reason string }](t, "testdata/disputed/*.yaml") {
		g.Expect(d.Reason).NotTo(BeEmpty(), d.ID)
		disputed[d.ID] = true
	}
	var ours, notDeleted, noLibrary, theirs score
	for line := range bytes.Lines(data) {
		var sample struct {
			ID, Label string
			Object    unstructured.Unstructured
		}
		g.Expect(json.Unmarshal(line, &sample)).To(Succeed())
		want, scored := map[string]Status{"Healthy": Current, "Progressing": InProgress, "Degraded": Failed}[sample.Label]
		if !scored {
			continue
		}
		v := verdictOn(t, builtin(t), &sample.Object)
		if wrong := ours.add(want, v.Status); wrong && !disputed[sample.ID] {
			t.Errorf("%s: got %+v, want %s or a reason in testdata/disputed", sample.ID, v, want)
		}
		if v.Status == want && disputed[sample.ID] {
			t.Errorf("%s is listed as disputed, but the verdict agrees with its label", sample.ID)
		}
		if fields(sample.Object.Object).text("metadata", "deletionTimestamp") == "" {
			notDeleted.add(want, v.Status)
		}
		noLibrary.add(want, verdictOn(t, nil, &sample.Object).Status)
		theirs.add(want, kstatus(sample.Object.Object).Status)
	}
	t.Logf("\nours:                 %s\nless deleted objects: %s\nwithout the library:  %s\nkstatus:              %s", ours, notDeleted, noLibrary, theirs)
	g.Expect(ours.healthy).To(BeNumerically(">", 0))
	g.Expect(100*ours.falseReady).To(BeNumerically("<=", ours.unhealthy), "at most 1% false Ready")
	g.Expect(100*ours.exact).To(BeNumerically(">=", 90*(ours.healthy+ours.unhealthy)), "at least 90% exact")
	// The corpus labels some deleted objects Healthy, and no rule may pass those.
	// With them the 2% is missed, as docs/rules.md says.
	g.Expect(100*notDeleted.falseBlock).To(BeNumerically("<=", 2*notDeleted.healthy), "at most 2% false block")
}
