// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func TestCLISurveysReleasesThatHaveNoGate(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	u := cliAs(s, env.Config)
	s.Publish(harness.DatabaseChart("db", "1.0.0"))
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Publish(chartOfDocuments("umbrella", namedDocument(helmv2.GroupVersion.String(), helmv2.HelmReleaseKind, "child")+
		"spec: {interval: 1h, chartRef: {kind: HelmChart, name: app}, dependsOn: [{name: app}]}"))
	s.Release("db", harness.DisableWait)
	s.ExpectInstalled("db")
	s.Release("app", "dependsOn: [{name: db}]")
	s.ExpectInstalled("app")
	s.Release("umbrella", harness.DisableWait)
	s.ExpectInstalled("child")
	s.ExpectInstalled("umbrella")
	s.Patch(s.ReleaseRef("app"), "metadata: {labels: {team: "+s.Namespace+"}}")
	s.SetStatus(s.Database("db"), "{phase: Failed, message: disk full}")

	s.Expect(u.run(1, "explain")).To(cliLines(`^NAME +WOULD BE +GATE +CAN HOLD +MESSAGE$`, `^✔ app +open +- +1 hr, 0 ks +1 of 1`, `^✔ child`, `^✔ umbrella`,
		`^✗ db +closed +- +2 hr, 0 ks +Database/\S+/db failed: disk full.*; it would hold app, child$`, `1 of 4 gates would be closed, and hold 2 dependants`))
	var rows []struct {
		Namespace, Name string
		WouldOpen       bool
		WouldHold       []struct{ Name string }
	}
	u.runJSON(0, "explain -A -l team="+s.Namespace, &rows)
	s.Expect(rows).To(ConsistOf(And(HaveField("Name", "app"), HaveField("WouldOpen", true), HaveField("WouldHold", ConsistOf(HaveField("Name", "child"))))))
	s.Expect(u.run(0, "graph --judge")).To(cliLines(`WOULD BE`, `^! db +ready +- +closed$`, `^└─ ✔ app +ready +- +open`,
		`^Umbrella charts`, `^✔ umbrella`, `^└─ ✔ child`, `A gate on db would be closed, and hold back app, child`, `disk full`))

	viewer := cliAs(s, s.ServiceAccount("viewer", `[{apiGroups: [helm.toolkit.fluxcd.io], resources: ["*"], verbs: [get, list]}]`))
	s.Expect(viewer.run(1, "explain")).To(cliLines(`^! db +unknown .*may not get secrets`, `4 releases could not be read`))
	viewer.refuses("explain -A", "name a namespace with -n")
}

func TestCLIOverride(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	u := cliAs(s, env.Config)
	s.Publish(harness.DatabaseChart("db", "1.0.0"))
	s.Release("db", harness.DisableWait)
	s.Patch(s.ReleaseRef("db"), "metadata: {labels: {"+v1alpha1.EnabledLabel+": 'true'}}")
	s.SetStatus(s.Database("db"), "{phase: Failed, message: disk full}")
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app", s.DependsOnSeal("db"))
	s.Health("app")
	before := s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason)
	s.ExpectHeld("app")
	s.Expect(u.run(1, "explain db")).To(cliLines(`^Holds back`, `no drift correction`, `flux-health override db`, `Latched`))
	s.Expect(u.run(1, "override app")).To(ContainSubstring("takes effect once Flux calls the release ready"))
	u.run(0, "override app --clear")

	s.Expect(u.run(0, "override db --for 2h --reason known")).To(cliLines(`set an override until \S+ on db`, `db is ready`))
	s.ExpectInstalled("app")
	s.Expect(u.run(0, "get db")).To(MatchRegexp(`db .* True +0/1 .*disk full.*override until \S+: known`))
	s.Expect(u.run(1, "explain db")).To(cliLines(`^Gate +✔ open .*overridden for another \S+ \(known\)`))
	s.Expect(u.run(0, "graph")).To(cliLines(`^! db +ready +overridden, unhealthy`, `gate of db is open over unhealthy objects`, `disk full`))

	u.run(0, "override db --clear")
	after := s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason)
	s.Expect(after.Annotations).To(Equal(before.Annotations))
	s.Expect(after.Generation).To(Equal(before.Generation))
	s.Expect(after.Labels).To(HaveKey(v1alpha1.EnrolledLabel))

	s.Delete(s.Object("v1", "ConfigMap", "app"))
	s.Reconcile(s.ReleaseRef("app"))
	s.Eventually(func() string { return u.run(0, "graph") }).Should(cliLines(`✗ app +held +closed, unhealthy`, `app is held, and is unhealthy itself`, `is missing`))
}

func TestCLIShowsWarningsServingAndStoppedObjects(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	u := cliAs(s, env.Config)
	s.Publish(chartOfDocuments("app", postgresSet(""), deploymentDocument("idle", "")+"  replicas: 0",
		namedDocument(harness.DatabaseAPIVersion, "Database", "reports"), namedDocument(harness.DatabaseAPIVersion, "Database", "main")))
	s.Release("app", harness.DisableWait)
	s.Health("app", "warn: [{kind: Database, name: reports}]", `healthCheckExprs: [{apiVersion: example.com/v1, kind: Database, message: status.lastError,
  current: "status.phase == 'Running'", failed: "status.phase == 'Failed'", serving: "status.phase == 'Degraded'"}]`)
	s.SetPods("app=pg", 1, harness.PodReady())
	s.Observe(s.Database("reports"), diskFull)
	s.Observe(s.Database("main"), running)
	s.ExpectOpen("app")
	s.Expect(u.run(0, "explain app")).To(cliLines(`^Objects +✔ healthy`, `^Warnings`, `! Database/reports +Failed for .*disk full`, `Deployment/idle +Stopped`))
	s.Expect(u.run(0, "get")).To(MatchRegexp(`True +3/3 .*Database/\S+/reports`))

	s.Observe(s.Database("main"), "{phase: Degraded, lastError: one replica lags}")
	s.ExpectHealth("app", harness.HaveCondition(v1alpha1.ReadyCondition, "True", v1alpha1.ServingReason))
	s.Expect(u.run(1, "explain app")).To(cliLines(`^Objects +◎ serving`, `^Gate +✔ open .*Serving`, `Database/main +Serving for .*one replica lags`))
	s.Expect(u.run(0, "get")).To(MatchRegexp(`True +2/3 .*still serves`))
	s.Expect(u.run(0, "graph")).To(cliLines(`^✔ app +ready +serving`))
	s.Expect(u.run(1, "explain")).To(ContainSubstring("a gate that had opened would stay open"))
}

// serveLogs plays the kubelet of a node that no DaemonSet tolerates, and returns the node's name.
func serveLogs(s *harness.Scenario) string {
	kubelet := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "starting %s\n\x1b[31mprevious=%s\x07\n", r.URL.Path, r.URL.Query().Get("previous"))
	}))
	s.T.Cleanup(kubelet.Close)
	_, port, err := net.SplitHostPort(kubelet.Listener.Addr().String())
	s.Must(err)
	node := s.Apply(namedDocument("v1", "Node", s.Namespace) + "spec: {taints: [{key: example.com/logs, effect: NoSchedule}]}")[0]
	s.SetStatus(node, "{addresses: [{type: InternalIP, address: 127.0.0.1}], daemonEndpoints: {kubeletEndpoint: {Port: "+port+"}}}")
	return s.Namespace
}

func TestCLIExplainReadsLogsAsTheUser(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	u := cliAs(s, env.Config)
	operatePostgres(s, "nodeName: "+serveLogs(s))
	s.SetPods("app=pg", 1, podOOMKilled())
	s.Health("db")
	s.ExpectClosed("db", v1alpha1.ProgressingReason, oomKilledInPg)

	logs := cliLines(`Pod/pg-0`, `Last lines of container postgres`, `> starting /containerLogs/\S+/pg-0/postgres$`, `> previous=true$`)
	s.Expect(u.run(1, "explain db")).NotTo(ContainSubstring("starting"))
	s.Expect(u.run(1, "wait db --timeout 0 --logs")).To(logs)
	reader := cliAs(s, s.ServiceAccount("reader", `[{apiGroups: ["", apps, example.com, helm.toolkit.fluxcd.io],
  resources: [secrets, pods, statefulsets, databases, helmreleases], verbs: [get, list]}]`))
	s.Expect(reader.run(1, "explain db --logs")).To(cliLines(`Pod/pg-0`, `No logs: .*may not get pods/log`))
	s.Expect(u.run(1, "explain db --logs --default-service-account reader")).To(logs)

	// The k9s entry, with its variables filled in as k9s does.
	text, err := os.ReadFile(harness.Path("contrib", "k9s", "plugins.yaml"))
	s.Must(err)
	var k9s struct {
		Plugins map[string]struct {
			Command string
			Args    []string
		}
	}
	s.Must(yaml.Unmarshal(text, &k9s))
	binary, err := cliBinary()
	s.Must(err)
	bin := t.TempDir()
	s.Must(os.Symlink(binary, filepath.Join(bin, "flux-health")))
	for name, want := range map[string]OmegaMatcher{"flux-health-explain": logs, "flux-health-explain-kustomization": ContainSubstring("no Kustomization db")} {
		plugin := k9s.Plugins[name]
		script := strings.NewReplacer("$NAMESPACE", s.Namespace, "$NAME", "db", "$CONTEXT", "local").Replace(plugin.Args[1])
		cmd := exec.CommandContext(t.Context(), plugin.Command, plugin.Args[0], script)
		cmd.Env, cmd.Stdin = []string{"PATH=" + bin, "KUBECONFIG=" + u.kubeconfig}, strings.NewReader("\n")
		out, err := cmd.CombinedOutput()
		s.Expect(string(out)).To(want, "%v", err)
	}
}
