// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package judge

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestSteady(t *testing.T) {
	for message, want := range map[string]string{
		`Readiness probe failed: Get "http://10.4.0.17:8080/ready": dial tcp 10.4.0.17:8080: connect: connection refused`: `Readiness probe failed: Get "http://...:8080/ready": dial tcp ...:8080: connect: connection refused`,

		"Liveness probe failed: read tcp [fd00::1]:51234->[fd00::a:7]:5432: connection reset": "Liveness probe failed: read tcp ...:5432: connection reset",
		"Readiness probe failed: HTTP probe failed with statuscode: 503":                      "Readiness probe failed: HTTP probe failed with statuscode: 503",
		"Readiness probe failed: \n": "Readiness probe failed",

		`(combined from similar events): Error creating: pods "web-5d8f-x7k2p" is forbidden: exceeded quota: team, ` +
			`requested: cpu=500m, used: cpu=1800m,pods=3, limited: cpu=2`: "a Pod is forbidden: exceeded quota: team, requested: cpu=500m, limited: cpu=2",
		`create Pod pg-0 in StatefulSet pg failed error: admission webhook "policy" denied the request`: `admission webhook "policy" denied the request`,

		"0/12 nodes are available: 9 Insufficient cpu, 3 node(s) had a taint. preemption: 0/12 nodes are available": "no node is available: Insufficient cpu, node(s) had a taint.",
		"Unable to mount volumes: unmounted volumes=[tls], unattached volumes=[b a tls]: timed out":                 "Unable to mount volumes: unmounted volumes=[tls]: timed out",

		"no volume pvc-0a1b2c3d-1111-2222-3333-444455556666 after 1m30.5s, attempt 7 (x4 over 3m)": "no volume pvc-... after ..., attempt ...",
		"sandbox 0123456789abcdef0123 ended at 2026-03-01T10:00:00Z, 5 times":                      "sandbox ... ended at ..., ... times",
		`secret "k8s-db-2s" not found in v1.2.3`:                                                   `secret "k8s-db-2s" not found in v1.2.3`,
		"red\x1b[31m\x00text":                                                                      "red text",
	} {
		NewWithT(t).Expect(steady(message)).To(Equal(want))
	}
}
