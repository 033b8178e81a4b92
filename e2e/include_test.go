// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func barePodDocument(name string) string {
	return namedDocument("v1", "Pod", name) + "  labels: {app: " + name + "}\nspec: {containers: [{name: main, image: example.com/main}]}"
}

// The built-in rules for Stackable judge both kinds.
func TestIncludedLeftoverOfAFailedInitialisation(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	const (
		group      = "airflow.stackable.tech"
		apiVersion = group + "/v1"
		available  = "conditions: [{type: Available, status: 'True'}]"
	)
	s.Must(env.InstallCRDs(harness.CRD(group, "AirflowCluster"), harness.CRD(group, "AirflowDB")))
	clusterDocument, dbDocument := namedDocument(apiVersion, "AirflowCluster", "airflow"), namedDocument(apiVersion, "AirflowDB", "airflow")
	cluster, db := s.Object(apiVersion, "AirflowCluster", "airflow"), s.Object(apiVersion, "AirflowDB", "airflow")
	s.Apply(namedDocument("v1", "Secret", "credentials") + "stringData: {password: wrong}")
	s.Publish(chartOfDocuments("airflow", clusterDocument))
	s.Release("airflow", harness.DisableWait)
	s.Health("airflow", "include: [{apiVersion: "+apiVersion+", kind: AirflowDB, name: airflow}]")
	leftover := "AirflowDB/" + s.Namespace + "/airflow"
	s.ExpectClosed("airflow", v1alpha1.HealthCheckFailedReason, leftover+" is missing")
	installed := s.ExpectInstalled("airflow").Status.History

	s.Apply(dbDocument)
	s.SetStatus(db, "condition: Failed")
	s.ExpectClosed("airflow", v1alpha1.HealthCheckFailedReason, leftover+" failed")

	s.Delete(cluster)
	s.ExpectHealth("airflow", harness.BeNotReady("", leftover+" failed"), listUnhealthy("AirflowCluster", "airflow", "NotFound", ""))
	s.Apply(namedDocument("v1", "Secret", "credentials") + "stringData: {password: right}\n---\n" + clusterDocument)
	s.SetStatus(cluster, available)
	s.ExpectClosed("airflow", v1alpha1.HealthCheckFailedReason, leftover+" failed", "(1 of 2 healthy)")

	s.Delete(db)
	s.Apply(dbDocument)
	s.SetStatus(db, "condition: Initializing")
	s.ExpectClosed("airflow", v1alpha1.ProgressingReason, leftover, "Initializing")
	s.SetStatus(db, "condition: Ready")
	s.ExpectOpen("airflow")
	s.Expect(s.GetRelease("airflow")()).To(HaveField("Status.History", Equal(installed)))
}

func TestIncludedPodsOfARunningResource(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.NeedControllerManager()
	s.Publish(chartOfDocuments("db",
		namedDocument(harness.DatabaseAPIVersion, "Database", "db"), asHook(jobDocument("prepare", ""), "pre-install", "before-hook-creation")))
	s.Release("db", harness.DisableWait)
	s.Health("db", harness.DatabaseRule, "include: [{apiVersion: v1, kind: Pod, owned: true}]")

	// Neither a hook's Pod, nor that of another Database, is what the operator owes.
	createOwnedBy(s, s.Apply(namedDocument(harness.DatabaseAPIVersion, "Database", "other"))[0], barePodDocument("stranger"))
	s.SetPods("app=stranger", 1, harness.PodReady())
	s.SetPods("app=prepare", 1, harness.PodSucceeded())
	s.SetStatus(s.Database("db"), running)
	s.ExpectClosed("db", v1alpha1.ProgressingReason, "found 0 matching objects, and needs at least 1")

	// Database, Deployment, ReplicaSet, Pod.
	deployment := createOwnedBy(s, s.Database("db"), deploymentDocument("db", ""))
	s.SetPods("app=db", 1, harness.PodCrashLooping(2))
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "Pod/"+s.Namespace+"/db-", "crash loop (exit code 2)")
	s.SetPods("app=db", 1, harness.PodReady())
	s.Expect(s.ExpectOpen("db")).To(judgeKindBy("Pod", "builtin", 1))

	s.Patch(deployment, "metadata: {ownerReferences: null}")
	s.ExpectClosed("db", v1alpha1.ProgressingReason, "found 0 matching objects")
}

func TestIncludedByLabels(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app", harness.DisableWait)
	s.Health("app", harness.DatabaseRule,
		"include: [{apiVersion: example.com/v1, kind: Database, labelSelector: {matchLabels: {for: app}}, minCount: 2}]")
	for name, status := range map[string]string{"a": running, "b": running, "c": diskFull} {
		s.SetStatus(s.Apply(namedDocument(harness.DatabaseAPIVersion, "Database", name))[0], status)
	}
	const join = "metadata: {labels: {for: app}}"
	s.Patch(s.Database("a"), join)
	s.ExpectClosed("app", v1alpha1.ProgressingReason, "found 1 matching objects, and needs at least 2")
	s.Patch(s.Database("b"), join)
	s.ExpectOpen("app")
	s.Patch(s.Database("c"), join)
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "/c failed: disk full")
	s.Patch(s.Database("c"), "metadata: {labels: null}")
	s.ExpectOpen("app")

	// An object on its way out does not count.
	s.Patch(s.Database("b"), "metadata: {finalizers: [example.com/hold]}")
	s.Must(s.Client.Delete(t.Context(), s.Database("b")))
	s.Expect(s.ExpectClosed("app", v1alpha1.ProgressingReason, "found 1 matching objects").Status.Unhealthy).To(HaveLen(1))

	s.Health("app", "include: [{apiVersion: "+s.Group()+"/v1, kind: Misspelt, owned: true}]")
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "Misspelt", "does not serve its kind")
}
