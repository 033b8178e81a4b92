// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// countGoroutines reads the profile. The metric go_goroutines also counts those of the scrape, whose number varies.
func countGoroutines(ctx context.Context, manager *harness.Manager) (count int, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(manager.MetricsURL, "/metrics")+"/debug/pprof/goroutine?debug=1", nil)
	if err != nil {
		return 0, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = fmt.Fscanf(response.Body, "goroutine profile: total %d", &count)
	return count, err
}

func TestNothingOutlivesItsGate(t *testing.T) {
	t.Parallel()
	// On the shared cluster, the manager would also work on other tests' releases.
	s := harness.StartFor(t, harness.Options{NoManager: true, Flux: harness.FluxOptions{NoKustomize: true}, Cluster: harness.ClusterOptions{NoControllerManager: true}}).Scenario(t)
	manager := s.OwnManager(harness.ManagerOptions{Args: []string{"--enable-pprof"}})
	stageDatabase(s, "db", running)
	scrape := func() (map[string]float64, error) { return manager.Series(s.T.Context()) }

	// Each round has identities, a remote server, kinds and names of its own, and ends with them deleted.
	round := func(n int) (remote string) {
		name := func(kind string) string { return fmt.Sprintf("%s-%d", kind, n) }
		proxy := s.Proxy(s.Env.Config)
		s.KubeconfigSecret(name("remote"), proxy.Config)
		s.ServiceAccount(name("tenant"), `[{apiGroups: ["*"], resources: ["*"], verbs: [get, list, watch]}]`)
		gates := []struct{ name, release, health, id, reason string }{
			{name: name("local"), health: "gate: {mirror: {enabled: true}}"},
			{name: name("tenant"), release: "serviceAccountName: " + name("tenant")},
			{name: name("remote"), release: viaKubeconfig(name("remote"))},
			{name: name("denied"), release: "serviceAccountName: " + name("nobody"), reason: v1alpha1.AccessDeniedReason},
			{name: name("missing"), id: s.Namespace + "_gone__ConfigMap", reason: v1alpha1.HealthCheckFailedReason},
			{name: name("unserved"), id: s.Namespace + "_gone_" + name("group") + "." + s.Group() + "_Queue", reason: v1alpha1.HealthCheckFailedReason},
			{name: name("include"), health: "include: [{apiVersion: v1, kind: Pod, owned: true}]", reason: v1alpha1.ProgressingReason},
		}
		for _, g := range gates {
			ids := []string{stagedDatabaseID(s.Namespace, "db")}
			if g.id != "" {
				ids = append(ids, g.id)
			}
			stageRelease(s, g.name, cmp.Or(g.release, "{}"), ids...)
			s.Health(g.name, harness.DatabaseRule, cmp.Or(g.health, "{}"))
			if g.reason == "" {
				s.ExpectOpen(g.name)
			} else {
				s.ExpectClosed(g.name, g.reason)
			}
		}
		s.Expect(scrape()).To(HaveKeyWithValue("helm_health_watches", BeNumerically(">=", 5)))
		for _, g := range gates {
			s.Delete(s.HealthRef(g.name))
			s.Delete(s.ReleaseRef(g.name))
		}
		s.Eventually(scrape).Should(And(HaveKeyWithValue("helm_health_watches", 0.0), Not(HaveKey(ContainSubstring(s.Namespace)))))
		return strings.TrimPrefix(proxy.Config.Host, "https://")
	}

	// The first round starts what is started once. The baseline is where that comes to rest.
	round(0)
	goroutines := func() (int, error) { return countGoroutines(t.Context(), manager) }
	atRest, err := goroutines()
	s.Must(err)
	s.Consistently(func() error {
		now, err := goroutines()
		atRest = min(atRest, now)
		return err
	}, "3s").Should(Succeed())
	baseline, err := scrape()
	s.Must(err)

	remote := round(1)
	// The wait is shorter than the 90 s after which an idle connection would close by itself.
	s.Eventually(goroutines, "45s").Should(BeNumerically("<=", atRest))
	after, err := scrape()
	s.Must(err)
	for series := range after {
		s.Expect(series).NotTo(ContainSubstring(remote))
		// These appear with the first use of a status code or a queue's priority, which depends on timing.
		if !regexp.MustCompile(`^rest_client_requests_total|^workqueue_depth`).MatchString(series) {
			s.Expect(baseline).To(HaveKey(series))
		}
	}
}
