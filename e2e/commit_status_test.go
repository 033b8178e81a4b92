// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// forgeMock plays GitHub's commit status API, and returns the latest status as "commit state".
func forgeMock(s *harness.Scenario) (url string, latest func() string) {
	var mu sync.Mutex
	var status string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var posted struct{ State string }
		if r.Method != http.MethodPost || json.NewDecoder(r.Body).Decode(&posted) != nil {
			fmt.Fprint(w, "[]")
			return
		}
		mu.Lock()
		defer mu.Unlock()
		status = path.Base(r.URL.Path) + " " + posted.State
		fmt.Fprint(w, "{}")
	}))
	s.T.Cleanup(server.Close)
	return server.URL, func() string {
		mu.Lock()
		defer mu.Unlock()
		return status
	}
}

func TestAFaultTurnsTheCommitStatusRed(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedRealFlux()
	url, latest := forgeMock(s)
	recipe := guideBlock(s, "monitoring.md", "A red commit status")
	s.Expect(recipe).To(ContainSubstring("address: https://github.com/"))
	s.Apply("{apiVersion: v1, kind: Secret, metadata: {name: github}, stringData: {token: none}}")
	s.Apply(strings.ReplaceAll(recipe, "https://github.com", url))

	s.Publish(harness.DatabaseChart("db", "1.0.0"))
	s.PublishSource("repo", kustomizationCommit(1, `{health.fluxaddons.io/enabled: "true"}`))
	infra := kustomizationOf(s, "infra", guideSpec(s, "expressions.md", "A Kustomization waits for seals"))
	kustomizationOf(s, "apps", "dependsOn: [{name: infra}]")
	const stalled = "conditions: [{type: Stalled, status: 'True', message: disk full}]"
	s.Observe(s.Database("db"), stalled)
	s.Eventually(latest).Should(MatchRegexp(`^[0-9a-f]{40} failure$`))
	commit, _, _ := strings.Cut(latest(), " ")

	u := cliAs(s, env.Config)
	s.Expect(u.run(1, "explain ks/infra")).To(cliLines(`^Waits for`, `✗ HelmRelease/db .*disk full`, `Database/db +Failed`, `^Holds back`, `Kustomization/apps`))
	s.Eventually(func() string { return u.run(1, "explain ks/apps") }).Should(cliLines(`^Waits for`, `✗ HelmRelease/db .*disk full`))
	s.Expect(u.run(0, "__complete explain ks/in")).To(HavePrefix("ks/infra\n:"))
	u.refuses("explain infra", "give ks/infra")
	u.refuses("explain ks/infar", "did you mean infra?")

	s.Observe(s.Database("db"), "conditions: [{type: Ready, status: 'True'}]")
	s.Eventually(latest).Should(Equal(commit + " success"))
	s.Eventually(s.Get(infra)).Should(harness.BeReady())
	s.Expect(u.run(0, "explain ks/infra")).To(cliLines(`^Kustomization \S+/infra`, `^Flux +✔ ready`))
}
