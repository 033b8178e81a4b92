// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"encoding/json"
	"fmt"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"github.com/fluxcd/pkg/apis/meta"
	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// Fields of a spec, for Release and Health.
const (
	// DisableWait makes Helm wait for nothing but hooks.
	DisableWait = "{install: {disableWait: true}, upgrade: {disableWait: true}, rollback: {disableWait: true}}"
	// DatabaseRule judges a Database by status.phase, Running or Failed, and takes its message from status.lastError.
	DatabaseRule = `healthCheckExprs: [{apiVersion: ` + DatabaseAPIVersion + `, kind: Database, message: status.lastError,
  current: "status.phase == 'Running'", failed: "status.phase == 'Failed'"}]`
)

// Publish serves a chart, or a new version of it, as the HelmChart of its name.
func (s *Scenario) Publish(chart Chart) {
	s.T.Helper()
	s.Must(s.Env.Artifacts.PublishChart(s.T.Context(), s.Namespace, chart))
}

// PublishSource serves files, or a new revision of them, as a GitRepository for Kustomizations.
func (s *Scenario) PublishSource(name string, files Files) {
	s.T.Helper()
	s.Must(s.Env.Artifacts.PublishSource(s.T.Context(), s.Namespace, name, files))
}

// Release applies a HelmRelease of the HelmChart with the same name. Each YAML mapping sets fields of its spec.
func (s *Scenario) Release(name string, spec ...string) *unstructured.Unstructured {
	s.T.Helper()
	defaults := fmt.Sprintf("{interval: 10m, chartRef: {kind: HelmChart, name: %q}}", name)
	return s.applySpec(s.ReleaseRef(name), append([]string{defaults}, spec...))
}

// Health applies a HelmReleaseHealth for the HelmRelease with the same name. Each YAML mapping sets fields of its spec.
func (s *Scenario) Health(name string, spec ...string) *unstructured.Unstructured {
	s.T.Helper()
	return s.applySpec(s.HealthRef(name), append([]string{fmt.Sprintf("helmReleaseRef: {name: %q}", name)}, spec...))
}

func (s *Scenario) applySpec(obj *unstructured.Unstructured, mappings []string) *unstructured.Unstructured {
	s.T.Helper()
	spec := map[string]any{}
	for _, mapping := range mappings {
		s.Must(yaml.Unmarshal([]byte(mapping), &spec))
	}
	obj.Object["spec"] = spec
	if s.shard != "" {
		obj.SetLabels(map[string]string{ShardLabel: s.shard})
	}
	s.Must(s.Env.ApplyObject(s.T.Context(), obj))
	return obj
}

// DependsOnSeal is the dependsOn field, for Release, that waits for the seals of these releases.
func (s *Scenario) DependsOnSeal(names ...string) string {
	s.T.Helper()
	dependencies := make([]helmv2.DependencyReference, len(names))
	for i, name := range names {
		expression, err := SealExpr(name)
		s.Must(err)
		dependencies[i] = helmv2.DependencyReference{Name: name, ReadyExpr: expression}
	}
	encoded, err := json.Marshal(dependencies)
	s.Must(err)
	return "dependsOn: " + string(encoded)
}

// Object names an object in the scenario's namespace.
func (s *Scenario) Object(apiVersion, kind, name string) *unstructured.Unstructured {
	return Object(apiVersion, kind, s.Namespace, name)
}

// Database names a Database.
func (s *Scenario) Database(name string) *unstructured.Unstructured {
	return s.Object(DatabaseAPIVersion, "Database", name)
}

// ReleaseRef names a HelmRelease.
func (s *Scenario) ReleaseRef(name string) *unstructured.Unstructured {
	return s.Object(helmv2.GroupVersion.String(), helmv2.HelmReleaseKind, name)
}

// HealthRef names a HelmReleaseHealth.
func (s *Scenario) HealthRef(name string) *unstructured.Unstructured {
	return s.Object(v1alpha1.GroupVersion.String(), v1alpha1.HelmReleaseHealthKind, name)
}

// Group is an API group of the scenario's own. CRDs and HealthRuleSets are cluster-wide, so tests keep to theirs.
func (s *Scenario) Group() string {
	return s.Namespace + ".example.com"
}

// Apply applies YAML documents, by default into the scenario's namespace. It adds no shard label.
func (s *Scenario) Apply(manifests string) []*unstructured.Unstructured {
	s.T.Helper()
	objects, err := s.Env.Apply(s.T.Context(), s.Namespace, manifests)
	s.Must(err)
	return objects
}

// Patch sends a merge patch, written in YAML.
func (s *Scenario) Patch(obj client.Object, patch string) {
	s.T.Helper()
	s.Must(s.Env.Patch(s.T.Context(), obj, patch))
}

// Delete deletes an object and waits until it is gone.
func (s *Scenario) Delete(obj client.Object) {
	s.T.Helper()
	s.Must(s.Client.Delete(s.T.Context(), obj))
	s.Eventually(s.Exists(obj)).Should(gomega.BeFalse())
}

// SetStatus waits for an object to exist and replaces its status with the YAML, as an operator would.
func (s *Scenario) SetStatus(obj *unstructured.Unstructured, status string) {
	s.T.Helper()
	s.Eventually(s.Exists(obj)).Should(gomega.BeTrue(), "%s %s should exist", obj.GetKind(), obj.GetName())
	s.Must(s.Env.SetStatus(s.T.Context(), obj, status, false))
}

// Observe is SetStatus for an operator that also reports the object's generation as status.observedGeneration.
func (s *Scenario) Observe(obj *unstructured.Unstructured, status string) {
	s.T.Helper()
	s.Eventually(s.Exists(obj)).Should(gomega.BeTrue(), "%s %s should exist", obj.GetKind(), obj.GetName())
	s.Must(s.Env.SetStatus(s.T.Context(), obj, status, true))
}

// Reconcile requests a reconciliation of a Flux object or a HelmReleaseHealth, and waits until one has been handled.
func (s *Scenario) Reconcile(obj *unstructured.Unstructured) {
	s.T.Helper()
	token, err := s.Env.RequestReconcile(s.T.Context(), obj, false)
	s.Must(err)
	s.Eventually(func(g gomega.Gomega) {
		live, err := s.Get(obj)()
		g.Expect(err).NotTo(gomega.HaveOccurred())
		// A wake may have replaced our request with a later one.
		latest := live.GetAnnotations()[meta.ReconcileRequestAnnotation]
		g.Expect(live.Object["status"]).To(gomega.HaveKeyWithValue("lastHandledReconcileAt", gomega.BeElementOf(token, latest)))
	}).Should(gomega.Succeed())
}

// ForceUpgrade asks for an upgrade of a release that has not changed, and does not wait for it.
func (s *Scenario) ForceUpgrade(name string) {
	s.T.Helper()
	_, err := s.Env.RequestReconcile(s.T.Context(), s.ReleaseRef(name), true)
	s.Must(err)
}

// KubeconfigSecret writes, or rewrites, a Secret for a HelmRelease's kubeConfig.secretRef.
func (s *Scenario) KubeconfigSecret(name string, cfg *rest.Config) {
	s.T.Helper()
	kubeconfig, err := Kubeconfig(cfg)
	s.Must(err)
	secret := s.Object("v1", "Secret", name)
	secret.Object["stringData"] = map[string]any{"value": string(kubeconfig)}
	s.Must(s.Env.ApplyObject(s.T.Context(), secret))
}

// ServiceAccount creates an account with a Role of these rules, a YAML list, and returns a configuration with its
// token. Calling it again replaces the rules.
func (s *Scenario) ServiceAccount(name, rules string) *rest.Config {
	s.T.Helper()
	role := s.Object("rbac.authorization.k8s.io/v1", "Role", name)
	var parsed []any
	s.Must(yaml.Unmarshal([]byte(rules), &parsed))
	role.Object["rules"] = parsed
	s.Must(s.Env.ApplyObject(s.T.Context(), role))
	s.Apply(fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: %[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: %[1]s}
subjects: [{kind: ServiceAccount, name: %[1]s, namespace: %[2]s}]`, name, s.Namespace))
	cfg, err := s.Env.ServiceAccountConfig(s.T.Context(), s.Namespace, name)
	s.Must(err)
	return cfg
}
