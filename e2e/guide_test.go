// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// guideBlock returns the first YAML block under a heading of a page in docs/.
func guideBlock(s *harness.Scenario, page, heading string) string {
	s.T.Helper()
	text, err := os.ReadFile(harness.Path("docs", page))
	s.Must(err)
	_, section, _ := strings.Cut(string(text), "# "+heading+"\n")
	prose, rest, found := strings.Cut(section, "```yaml\n")
	s.Expect(found && !strings.Contains(prose, "\n#")).To(BeTrue(), "%s should have YAML under %q", page, heading)
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// guideSpec returns the spec that a page shows under a heading.
func guideSpec(s *harness.Scenario, page, heading string) string {
	s.T.Helper()
	var object struct{ Spec json.RawMessage }
	s.Must(yaml.Unmarshal([]byte(guideBlock(s, page, heading)), &object))
	return strings.ReplaceAll(string(object.Spec), `"namespace":"data"`, `"namespace":"`+s.Namespace+`"`)
}

func TestGuideShowsTheQuickstartsSeal(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Expect(guideSpec(s, "expressions.md", "A HelmRelease waits for a seal")).To(MatchYAML(s.DependsOnSeal("db")))
}

func TestGuideOrdersTwoUpgrades(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	installDatabase(s, "db", harness.DisableWait)
	s.Observe(s.Database("db"), running)
	s.Release("app", guideSpec(s, "expressions.md", "Naming the version that a release needs"))
	s.Patch(s.ReleaseRef("app"), "metadata: {labels: {needs: 1.0.0}}")
	s.ExpectOpen("db")
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Reconcile(s.ReleaseRef("app"))
	s.ExpectInstalled("app")

	expectHeld := func() {
		s.Reconcile(s.ReleaseRef("app"))
		s.ExpectRelease("app", harness.BeNotReady(helmv2.DependencyNotReadyReason), harness.HaveRevision(1))
	}
	s.Patch(s.ReleaseRef("app"), "metadata: {labels: {needs: 2.0.0}}")
	expectHeld()
	s.Publish(harness.AppChart("app", "2.0.0"))
	expectHeld()
	s.Expect(s.GetRelease("db")()).To(harness.BeSealed("db"), "the old revision's seal alone would let it through")
	s.Publish(harness.DatabaseChart("db", "2.0.0"))
	s.ExpectRelease("db", harness.BeReady(), harness.HaveRevision(2))
	expectHeld()
	s.Observe(s.Database("db"), running)
	s.ExpectRelease("app", harness.BeReady(), harness.HaveRevision(2))
}

func TestGuideBreaksABootstrapCycle(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	network := harness.AppChart("network", "1.0.0")
	network.Files["templates/service.yaml"] = `
apiVersion: v1
kind: Service
metadata: {name: ingress}
spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false, ports: [{port: 443}]}`
	s.Publish(network)
	s.Publish(harness.AppChart("pool", "1.0.0"))
	s.Release("network", harness.DisableWait)
	s.Health("network")
	s.Release("pool", s.DependsOnSeal("network"))
	s.ExpectClosed("network", v1alpha1.ProgressingReason, "Service", "no address")
	s.ExpectHeld("pool")

	s.Health("network", guideSpec(s, "recipes.md", "Breaking a bootstrap cycle"))
	s.ExpectOpen("network")
	s.ExpectInstalled("pool")
}
