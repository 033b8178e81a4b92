// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

// replaceInventory suspends a release, so that Flux leaves it alone, and writes its inventory. nil removes it.
func replaceInventory(s *harness.Scenario, name string, inventory *helmv2.ResourceInventory) {
	s.T.Helper()
	suspendRelease(s, name)
	patch, err := json.Marshal(map[string]any{"status": map[string]any{"inventory": inventory}})
	s.Must(err)
	s.Must(s.Client.Status().Patch(s.T.Context(), s.ReleaseRef(name), client.RawPatch(types.MergePatchType, patch)))
}

func TestStorageElsewhereUnderAShortenedName(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	name, target, storage := "db-"+strings.Repeat("x", 30), s.Namespace+"-target", s.Namespace+"-storage"
	s.Apply(namedDocument("v1", "Namespace", target) + "---\n" + namedDocument("v1", "Namespace", storage))
	s.Publish(chartOfDocuments(name, namedDocument(harness.DatabaseAPIVersion, "Database", "db")))
	s.Release(name, "targetNamespace: "+target, "storageNamespace: "+storage,
		`healthCheckExprs: [{apiVersion: example.com/v1, kind: Database, current: "has(status.phase)"}]`)
	s.Health(name, harness.DatabaseRule)

	// Helm is still waiting, so only its storage knows the objects.
	waiting := s.ExpectClosed(name, v1alpha1.ReleaseNotReadyReason, "Database/"+target+"/db")
	s.Expect(waiting.Status.Release).To(And(HaveField("Name", HaveLen(53)), HaveField("Namespace", target), HaveField("Version", 1)))
	s.Expect(s.GetRelease(name)()).To(HaveField("Status.Inventory", BeNil()))

	db := harness.Object(harness.DatabaseAPIVersion, "Database", target, "db")
	s.SetStatus(db, running)
	s.Expect(s.ExpectOpen(name).Status.Release.Name).To(Equal(waiting.Status.Release.Name))

	replaceInventory(s, name, nil)
	s.SetStatus(db, diskFull)
	s.ExpectClosed(name, v1alpha1.HealthCheckFailedReason, "Database/"+target+"/db", "disk full")
}

func TestStorageAloneJudgesAReadyRelease(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	chart, crd := harness.DatabaseChart("db", "1.0.0"), harness.CRD(s.Group(), "Widget")
	chart.Files["crds/widget.yaml"] = crdDocument(s, crd)
	s.Publish(chart)
	s.Release("db", harness.DisableWait)
	s.ExpectInstalled("db")
	replaceInventory(s, "db", nil)

	s.Health("db", harness.DatabaseRule)
	s.ExpectClosed("db", v1alpha1.ProgressingReason, "Database")
	s.SetStatus(s.Database("db"), running)
	s.Expect(s.ExpectOpen("db")).To(judgeInAll(2))

	s.Delete(crd)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, crd.Name, "is missing")
}

func TestStorageMakesUpForAStaleInventory(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.AppChart("db", "1.0.0"))
	s.Release("db", harness.DisableWait)
	old := s.ExpectInstalled("db").Status.Inventory
	s.Publish(harness.DatabaseChart("db", "2.0.0"))
	s.ExpectRelease("db", harness.BeReady(), harness.HaveRevision(2))
	replaceInventory(s, "db", old)

	// The inventory has only the ConfigMap that the upgrade removed.
	s.Health("db", harness.DatabaseRule)
	s.SetStatus(s.Database("db"), diskFull)
	s.ExpectClosed("db", v1alpha1.HealthCheckFailedReason, "disk full")
	s.SetStatus(s.Database("db"), running)
	s.Expect(s.ExpectOpen("db")).To(judgeInAll(1))

	s.Apply(namedDocument("v1", "ConfigMap", "db"))
	s.ExpectHealth("db", harness.BeReady(), judgeInAll(2))
}

func TestStorageExcusesWhatCRDsFolderNeverApplied(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	chart := harness.AppChart("app", "1.0.0")
	chart.Files["crds/widget.yaml"] = crdDocument(s, harness.CRD(s.Group(), "Widget"))
	chart.Files["crds/stray.yaml"] = namedDocument("v1", "ConfigMap", "stray")
	chart.Files["Chart.yaml"] = "{apiVersion: v2, name: app, version: 1.0.0, dependencies: [{name: sub, version: 1.0.0}]}"
	chart.Files["charts/sub/Chart.yaml"] = "{apiVersion: v2, name: sub, version: 1.0.0}"
	chart.Files["charts/sub/crds/stray.yaml"] = namedDocument("v1", "ConfigMap", "sub") + "  namespace: " + s.Namespace
	s.Publish(chart)
	s.Release("app", "install: {crds: Skip, disableWait: true}")
	s.Health("app")
	s.Expect(s.ExpectInstalled("app").Status.Inventory.Entries).To(HaveLen(4))
	s.Expect(s.ExpectOpen("app")).To(judgeInAll(1))

	s.Delete(s.Object("v1", "ConfigMap", "app"))
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "/app is missing")
}

func TestStorageRecordThatCannotBeRead(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	s.Publish(harness.AppChart("app", "1.0.0"))
	s.Release("app", harness.DisableWait)
	s.ExpectInstalled("app")
	suspendRelease(s, "app")
	secret := &corev1.Secret{}
	s.Must(s.Client.Get(t.Context(), client.ObjectKey{Namespace: s.Namespace, Name: "sh.helm.release.v1.app.v1"}, secret))
	good := slices.Clone(secret.Data["release"])
	write := func(value []byte) {
		secret.Data["release"] = value
		s.Must(s.Client.Update(t.Context(), secret))
	}

	write(slices.Clone(good[:len(good)/8*4]))
	s.Health("app")
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, secret.Name, "corrupt")

	// A gzip stream may have many members, so one mebibyte is compressed only once.
	var member bytes.Buffer
	zipper := gzip.NewWriter(&member)
	_, err := zipper.Write(make([]byte, 1<<20))
	s.Must(err)
	s.Must(zipper.Close())
	write(base64.StdEncoding.AppendEncode(nil, bytes.Repeat(member.Bytes(), 65)))
	s.ExpectClosed("app", v1alpha1.LimitExceededReason, secret.Name, "64 MiB")

	write(good)
	s.ExpectOpen("app")
}

func TestInventoryQuirksWithoutARecord(t *testing.T) {
	t.Parallel()
	s := env.Scenario(t)
	const rbac = "rbac.authorization.k8s.io/v1"
	s.Publish(chartOfDocuments("app",
		namedDocument("v1", "ConfigMap", "app"), namedDocument(rbac, "Role", "app:read"), namedDocument(rbac, "Role", "app__write"),
		namedDocument(rbac, "Role", "app:a__b_c"), namedDocument(rbac, "ClusterRole", s.Namespace)+"  namespace: "+s.Namespace))
	s.Release("app", harness.DisableWait)
	s.Health("app")
	s.Expect(s.ExpectOpen("app")).To(judgeInAll(5))

	// The record has the exact names. From here on the inventory stands alone.
	inventory := s.ExpectInstalled("app").Status.Inventory
	suspendRelease(s, "app")
	s.Delete(s.Object("v1", "Secret", "sh.helm.release.v1.app.v1"))
	good := append(inventory.Entries, inventory.Entries[0], helmv2.ResourceRef{ID: "_app__ConfigMap", Version: "v1"})
	inventory.Entries = append(slices.Clone(good), helmv2.ResourceRef{ID: "nonsense", Version: "v1"})
	replaceInventory(s, "app", inventory)
	s.Reconcile(s.HealthRef("app"))
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, "nonsense", "(5 of 6 healthy)")

	replaceInventory(s, "app", &helmv2.ResourceInventory{Entries: good})
	s.Expect(s.ExpectOpen("app")).To(judgeInAll(5))

	s.Delete(s.Object(rbac, "Role", "app__write"))
	s.Delete(harness.Object(rbac, "ClusterRole", "", s.Namespace))
	s.ExpectClosed("app", v1alpha1.HealthCheckFailedReason, fmt.Sprintf("ClusterRole/%s is missing (3 of 5 healthy)", s.Namespace))
}
