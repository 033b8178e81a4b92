// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// chartOfDocuments makes a chart with these YAML documents as its templates.
func chartOfDocuments(name string, documents ...string) harness.Chart {
	return harness.Chart{Name: name, Files: harness.Files{"templates/all.yaml": strings.Join(documents, "\n---\n")}}
}

// namedDocument is an object of which only the name matters.
func namedDocument(apiVersion, kind, name string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  name: %q\n", apiVersion, kind, name)
}

// asHook makes a hook of a document whose metadata is in block style.
func asHook(document, events, deletePolicy string) string {
	return strings.Replace(document, "\nmetadata:\n",
		fmt.Sprintf("\nmetadata:\n  annotations: {helm.sh/hook: %q, helm.sh/hook-delete-policy: %q}\n", events, deletePolicy), 1)
}

// jobDocument is a Job that fails with its first Pod, which has the label app=NAME.
func jobDocument(name, moreSpec string) string {
	return namedDocument("batch/v1", "Job", name) + fmt.Sprintf(`spec:
  backoffLimit: 0
  template:
    metadata: {labels: {app: %[1]s}}
    spec: {restartPolicy: Never, containers: [{name: %[1]s, image: example.com/%[1]s}]}
  %s
`, name, moreSpec)
}

// deploymentDocument is a Deployment whose Pod has the label app=NAME and the init container "wait".
func deploymentDocument(name, initArgs string) string {
	return namedDocument("apps/v1", "Deployment", name) + fmt.Sprintf(`spec:
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec:
      initContainers: [{name: wait, image: example.com/wait, args: [%s]}]
      containers: [{name: main, image: example.com/%[1]s}]
`, name, initArgs)
}

func crdDocument(s *harness.Scenario, crd *apiextensionsv1.CustomResourceDefinition) string {
	s.T.Helper()
	text, err := yaml.Marshal(map[string]any{
		"apiVersion": crd.APIVersion, "kind": crd.Kind, "spec": crd.Spec,
		"metadata": map[string]any{"name": crd.Name, "annotations": crd.Annotations},
	})
	s.Must(err)
	return string(text)
}

// createOwnedBy plays an operator that makes an object for its owner.
func createOwnedBy(s *harness.Scenario, owner *unstructured.Unstructured, document string) *unstructured.Unstructured {
	s.T.Helper()
	s.Eventually(s.Exists(owner)).Should(BeTrue())
	return s.Apply(strings.Replace(document, "\nmetadata:\n", fmt.Sprintf(
		"\nmetadata:\n  ownerReferences: [{apiVersion: %s, kind: %s, name: %s, uid: %s}]\n",
		owner.GetAPIVersion(), owner.GetKind(), owner.GetName(), owner.GetUID()), 1))[0]
}

// listUnhealthy matches a HelmReleaseHealth that has this entry in status.unhealthy.
func listUnhealthy(kind, name, status, messagePart string) types.GomegaMatcher {
	return HaveField("Status.Unhealthy", ContainElement(And(
		HaveField("Kind", kind), HaveField("Name", name), HaveField("Status", status), HaveField("Message", ContainSubstring(messagePart)))))
}

// judgeInAll matches a HelmReleaseHealth that has judged this many objects.
func judgeInAll(total int) types.GomegaMatcher {
	return HaveField("Status.Summary", And(Not(BeNil()), HaveField("Total", total)))
}

// judgeKindBy matches a HelmReleaseHealth that has this row in status.kinds.
func judgeKindBy(kind, rule string, total int) types.GomegaMatcher {
	return HaveField("Status.Kinds", ContainElement(And(HaveField("Kind", kind), HaveField("Rule", rule), HaveField("Summary.Total", total))))
}
