// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package gate

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

func TestAStatusAlwaysFitsEtcd(t *testing.T) {
	for _, specBytes := range []int{0, 1 << 20, 1400 << 10} {
		g, s := NewWithT(t), openGate("")
		s.Gate.Spec.HealthCheckExprs = []v1alpha1.HealthCheckExpr{{Current: strings.Repeat("x", specBytes)}}
		s.Report = reportOn(s.Release, "Failed", strings.Repeat("𝔘", 512))
		for i := range 1000 {
			job := v1alpha1.JobOutcome{Name: fmt.Sprint("job-", i), Status: "Failed", Message: strings.Repeat("𝔘", 512)}
			if i < 500 {
				job.Status = "Current"
			}
			s.Report.Kept.Jobs = append(s.Report.Kept.Jobs, job)
		}
		stored := published(s).Gate
		g.Expect(jsonSize(stored)).To(BeNumerically("<", 1450<<10))
		g.Expect(IsOpen(&stored.Status)).To(BeFalse())
		g.Expect(stored.Status.Jobs[0].Status).To(Equal("Failed"), "failures are the last to be forgotten")
		g.Expect(stored.Status.Unhealthy).NotTo(BeEmpty())
		g.Expect(s.Report.Kept.Jobs[999].Message).To(HaveLen(2048), "the report is shared, and must not change")
	}
}
