// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package install_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
	"github.com/fluxaddons/helm-health-controller/e2e/standin"
)

const chartFolder = "charts/helm-health-controller"

func shippedChart(s *harness.Scenario, version string) harness.Chart {
	s.T.Helper()
	folder, files := os.DirFS(harness.Path(chartFolder)), harness.Files{}
	s.Must(fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		files[path] = string(text)
		return err
	}))
	files["Chart.yaml"] = regexp.MustCompile(`(?m)^version: .*`).ReplaceAllString(files["Chart.yaml"], "version: "+version)
	return harness.Chart{Name: harness.ManagerName, Version: version, Files: files}
}

func TestChartThroughAHelmRelease(t *testing.T) {
	s := env.Scenario(t)
	runMake(s, "undeploy")
	shortNames := func() ([]string, error) {
		var crd apiextensionsv1.CustomResourceDefinition
		err := s.Client.Get(t.Context(), client.ObjectKey{Name: "helmreleasehealths.health.fluxaddons.io"}, &crd)
		return crd.Spec.Names.ShortNames, err
	}

	// The older chart differs in a CRD.
	older := shippedChart(s, "1.0.0")
	older.Files["generated/default.yaml"] = strings.Replace(older.Files["generated/default.yaml"], "- hrh\n", "- older\n", 1)
	s.Publish(older)
	s.Release(harness.ManagerName, harness.DisableWait, "targetNamespace: "+harness.FluxNamespace, "persistentClient: false",
		"values: {image: {repository: "+image+"}, profiles: {none: {names: [none], template: {gate: {policy: Latched}}}}}")
	s.ExpectInstalled(harness.ManagerName)
	s.Expect(shortNames()).To(ConsistOf("older"))
	expectServed(s)
	profileRef := harness.Object(v1alpha1.GroupVersion.String(), v1alpha1.HealthProfileKind, "", "none")
	profile, err := s.Get(profileRef)()
	s.Must(err)
	manager := runDeployment(s, harness.ManagerName)
	installDatabase(s, "db")
	s.Health("db", harness.DatabaseRule)
	gate := s.ExpectOpen("db")

	s.Must(manager.Stop())
	s.Publish(shippedChart(s, "1.1.0"))
	s.ExpectRelease(harness.ManagerName, harness.BeReady(), harness.HaveRevision(2))
	s.Expect(shortNames()).To(ConsistOf("hrh"))
	s.Expect(s.Get(profileRef)()).To(WithTransform((*unstructured.Unstructured).GetUID, Equal(profile.GetUID())))
	manager = runDeployment(s, harness.ManagerName)
	s.Reconcile(s.HealthRef("db"))
	s.Expect(s.ExpectOpen("db").Status.Gate).To(Equal(gate.Status.Gate))

	s.Must(manager.Stop())
	s.Delete(s.ReleaseRef(harness.ManagerName))
	s.Expect(s.Exists(harness.Object("apps/v1", "Deployment", harness.FluxNamespace, harness.ManagerName))()).To(BeFalse())
	s.Expect(shortNames()).To(ConsistOf("hrh"))
	s.Expect(s.GetHealth("db")()).To(HaveField("UID", gate.UID))
	s.Expect(s.Exists(profileRef)()).To(BeFalse(), "the upgrade should have made the profile part of the release")

	runMake(s, "undeploy")
	s.Expect(s.GetRelease("db")()).NotTo(harness.HaveSealAnnotation("db"))
}

func renderChart(s *harness.Scenario, args ...string) (string, error) {
	return run(s, harness.NeedTool(s.T, "helm"), append([]string{"template", "release", chartFolder}, args...)...)
}

func byName(s *harness.Scenario, manifests string) map[string]*unstructured.Unstructured {
	s.T.Helper()
	objects, err := standin.Objects(manifests)
	s.Must(err)
	named := map[string]*unstructured.Unstructured{}
	for _, obj := range objects {
		unstructured.RemoveNestedField(obj.Object, "metadata", "annotations", "helm.sh/resource-policy")
		named[obj.GetKind()+"/"+obj.GetName()] = obj
	}
	return named
}

func TestChartEqualsConfig(t *testing.T) {
	s := env.Scenario(t)
	for overlay, values := range map[string]string{"default": "multitenancy.enabled=false", "multi-tenant": "multitenancy.enabled=true"} {
		rendered, err := renderChart(s, "--namespace", harness.FluxNamespace, "--set", values+",image.repository="+image+",image.tag="+imageTag)
		s.Expect(err).NotTo(HaveOccurred(), rendered)
		built, err := run(s, harness.NeedTool(t, "kustomize"), "build", "config/"+overlay)
		s.Expect(err).NotTo(HaveOccurred(), built)
		built = strings.Replace(built, "image: "+harness.ManagerName, "image: "+image+":"+imageTag, 1)
		s.Expect(byName(s, rendered)).To(BeComparableTo(byName(s, built)), "the chart should equal config/%s; run `make generate`", overlay)
	}
}

func TestChartValues(t *testing.T) {
	s := env.Scenario(t)
	rendered, err := renderChart(s, "--namespace", "elsewhere", "--values", "e2e/install/testdata/values.yaml")
	s.Expect(err).NotTo(HaveOccurred(), rendered)
	s.Expect(rendered).NotTo(ContainSubstring("namespace: " + harness.FluxNamespace))
	deployment := byName(s, rendered)["Deployment/"+harness.ManagerName]
	deployment.SetNamespace(s.Namespace)
	s.Must(s.Client.Create(t.Context(), deployment, client.DryRunAll, client.FieldValidation("Strict")))
	for _, part := range []string{
		"image: example.com/mine:v9", "imagePullPolicy: Always", "name: pull-secret", "replicas: 2", "--default-service-account=tenant",
		"--concurrent=9", "memory: 3Gi", "note: annotated", "team: platform", "pool: system", "key: dedicated", "key: zone",
		"priorityClassName: system-cluster-critical",
	} {
		s.Expect(rendered).To(ContainSubstring(part))
	}

	for values, message := range map[string]string{
		"replicas=1":        "set image.repository",
		"multitenant=true":  "multitenant",
		"image.tag=1":       "/image/tag",
		"extraArgs=--debug": "/extraArgs",
	} {
		output, err := renderChart(s, "--set", values)
		s.Expect(err).To(HaveOccurred(), values)
		s.Expect(output).To(ContainSubstring(message))
	}
}
