// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package helmrelease

import (
	"fmt"
	"testing"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

func TestBetween(t *testing.T) {
	const chart, oci, external = "HelmChart", "OCIRepository", "ExternalArtifact"
	const edit, untried = "source-controller has not handled", "helm-controller has not tried"
	stored := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, tc := range map[string]struct {
		kind, revision, version, digest           string
		edited, sourceSuspended, releaseSuspended bool
		age                                       time.Duration
		want                                      string
	}{
		"in step":                 {kind: chart, revision: "1.0.0", version: "1.0.0"},
		"built from Git":          {kind: chart, revision: "1.0.0+abcdef123456", version: "1.0.0+abcdef123456"},
		"a tag's spelling":        {kind: chart, revision: "v1.0.0_b1", version: "1.0.0+b1"},
		"no artifact":             {kind: chart, version: "1.0.0"},
		"no attempt recorded":     {kind: chart, revision: "1.0.0"},
		"edited":                  {kind: chart, revision: "1.0.0", version: "1.0.0", edited: true, age: time.Hour, want: edit},
		"new version":             {kind: chart, revision: "2.0.0", version: "1.0.0", want: untried},
		"listed as another":       {kind: chart, revision: "2.0.0", version: "1.0.0", age: versionLasts},
		"suspended source":        {kind: chart, revision: "2.0.0", version: "1.0.0", edited: true, sourceSuspended: true},
		"suspended release":       {kind: chart, revision: "2.0.0", version: "1.0.0", edited: true, releaseSuspended: true},
		"OCI in step":             {kind: oci, revision: "1.0.0@sha256:a", version: "1.0.0+a", digest: "sha256:a"},
		"OCI latest in step":      {kind: oci, revision: "latest@sha256:a", digest: "latest@sha256:a"},
		"OCI by digest in step":   {kind: oci, revision: "sha256:a", digest: "sha256:a"},
		"OCI other tag, same":     {kind: oci, revision: "stable@sha256:a", digest: "latest@sha256:a"},
		"OCI edited":              {kind: oci, revision: "1.0.0@sha256:a", digest: "sha256:a", edited: true, want: edit},
		"OCI suspended":           {kind: oci, revision: "1.0.0@sha256:b", digest: "sha256:a", edited: true, sourceSuspended: true},
		"OCI tag moved":           {kind: oci, revision: "1.0.0@sha256:b", digest: "sha256:a", age: time.Hour, want: untried},
		"OCI no attempt recorded": {kind: oci, revision: "1.0.0@sha256:b", version: "1.0.0"},
		"external in step":        {kind: external, revision: "latest@sha256:a", digest: "latest@sha256:a", edited: true},
		"external new digest":     {kind: external, revision: "latest@sha256:b", digest: "latest@sha256:a", want: untried},
		"external new version":    {kind: external, revision: "2.0.0", version: "1.0.0", want: untried},
		"external, not a version": {kind: external, revision: "build-7", version: "1.0.0"},
	} {
		t.Run(name, func(t *testing.T) {
			g, source := NewWithT(t), NewSource(tc.kind)
			g.Expect(yaml.Unmarshal(fmt.Appendf(nil, `{spec: {suspend: %t}, status: {observedGeneration: 1, artifact: {revision: %q, lastUpdateTime: %q}}}`,
				tc.sourceSuspended, tc.revision, stored.Format(time.RFC3339)), source)).To(Succeed())
			if source.SetGeneration(1); tc.edited {
				source.SetGeneration(2)
			}
			TrimSource(source)
			hr := &helmv2.HelmRelease{}
			hr.Namespace, hr.Name, hr.Spec.Suspend = "data", "db", tc.releaseSuspended
			hr.Spec.ChartRef = &helmv2.CrossNamespaceSourceReference{Kind: tc.kind, Name: "postgres"}
			hr.Status.LastAttemptedRevision, hr.Status.LastAttemptedRevisionDigest = tc.version, tc.digest

			change := PendingAt(source, hr, stored.Add(tc.age))
			if tc.want == "" {
				g.Expect(change).To(BeZero())
				return
			}
			g.Expect(change.Message).To(And(ContainSubstring(tc.want), ContainSubstring(tc.kind+" data/postgres")))
			if !change.Until.IsZero() {
				g.Expect(PendingAt(source, hr, change.Until)).To(BeZero())
			}
		})
	}
}

func TestATemplatesSourceIsInTheStatus(t *testing.T) {
	hr := &helmv2.HelmRelease{Status: helmv2.HelmReleaseStatus{HelmChart: "flux-system/data-db"}}
	NewWithT(t).Expect(SourceOf(hr).String()).To(Equal("HelmChart flux-system/data-db"))
}
