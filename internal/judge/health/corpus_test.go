// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"bytes"
	"crypto/sha256"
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

type sample struct {
	ID, Label string
	Object    unstructured.Unstructured
	want      Status
}

// scoredSamples leaves out other labels than these three, and objects that are being deleted.
func scoredSamples(t *testing.T, file string) (samples []sample) {
	g := NewWithT(t)
	data, err := os.ReadFile(corpusFile(t, file))
	g.Expect(err).NotTo(HaveOccurred())
	for line := range bytes.Lines(data) {
		var s sample
		g.Expect(json.Unmarshal(line, &s)).To(Succeed())
		s.want = map[string]Status{"Healthy": Current, "Progressing": InProgress, "Degraded": Failed}[s.Label]
		if s.want != "" && fields(s.Object.Object).text("metadata", "deletionTimestamp") == "" {
			samples = append(samples, s)
		}
	}
	g.Expect(samples).NotTo(BeEmpty())
	return samples
}

// setAside picks the third of all API groups on which the README's figure was taken.
func setAside(group string) bool { return sha256.Sum256([]byte(group))[0]%3 == 0 }

func TestCorpusAccuracy(t *testing.T) {
	disputed := map[string]bool{}
	for _, d := range readLists[struct{ ID, Reason string }](t, "testdata/disputed/*.yaml") {
		NewWithT(t).Expect(d.Reason).NotTo(BeEmpty(), d.ID)
		disputed[d.ID] = true
	}
	for file, percent := range map[string]struct{ falseReady, falseBlock int }{"argo-health.jsonl": {1, 2}, "field.jsonl": {2, 3}} {
		t.Run(file, func(t *testing.T) {
			var ours, third, generic, noLibrary, theirs score
			for _, s := range scoredSamples(t, file) {
				v := verdictOn(t, builtin(t), &s.Object)
				if wrong := ours.add(s.want, v.Status); wrong && !disputed[s.ID] {
					t.Errorf("%s: got %+v, want %s or a reason in testdata/disputed", s.ID, v, s.want)
				}
				if v.Status == s.want && disputed[s.ID] {
					t.Errorf("%s is listed as disputed, but the verdict agrees with its label", s.ID)
				}
				if setAside(s.Object.GroupVersionKind().Group) {
					third.add(s.want, v.Status)
				}
				if v.Rule != RuleBuiltin {
					generic.add(s.want, v.Status)
				}
				noLibrary.add(s.want, verdictOn(t, nil, &s.Object).Status)
				theirs.add(s.want, kstatus(s.Object.Object).Status)
			}
			t.Logf("\nall: %s\nthe third set aside: %s\nkinds with no rule: %s\nwithout the library: %s\nkstatus: %s", ours, third, generic, noLibrary, theirs)
			g := NewWithT(t)
			g.Expect(100*ours.falseReady).To(BeNumerically("<=", percent.falseReady*ours.unhealthy), "false Ready")
			g.Expect(100*ours.falseBlock).To(BeNumerically("<=", percent.falseBlock*ours.healthy), "false block")
		})
	}
}
