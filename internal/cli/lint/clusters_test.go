// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package lint

import (
	"maps"
	"strconv"
	"testing"

	"github.com/fluxaddons/helm-health-controller/internal/helmrelease"
)

func TestEachEntryPointIsJudgedByItself(t *testing.T) {
	const inProduction = `in the entry point \S*production, `
	const noDB = `^app.yaml:5 warning missing-dependency: ` + inProduction + `its files have no HelmRelease db;`
	app, db := releaseOf("app", on("db")), releaseOf("db", "")
	overlay := func(rest string) string { return kustomizeFile + "namespace: shop\nresources: [../app" + rest }
	patch := func(text string) string {
		return overlay(", ../db]\npatches: [{target: {name: db}, patch: " + strconv.Quote(text) + "}]")
	}
	// fleet has two clusters. Staging has app and db, and production has only app unless the changes say otherwise.
	fleet := func(changes files) files {
		all := files{
			"apps/app/app.yaml": app, "apps/app/kustomization.yaml": kustomizeFile + "resources: [app.yaml]",
			"apps/db/db.yaml": db, "apps/db/kustomization.yaml": kustomizeFile + "resources: [db.yaml]",
			"apps/staging/kustomization.yaml": overlay(", ../db]"), "apps/production/kustomization.yaml": overlay("]"),
			"clusters/staging/apps.yaml":    kustomizationOf("apps", "path: ./apps/staging"),
			"clusters/production/apps.yaml": kustomizationOf("apps", "path: ./apps/production"),
		}
		maps.Copy(all, changes)
		return all
	}
	const production, stagingFlux, productionFlux = "apps/production/kustomization.yaml", "clusters/staging/apps.yaml", "clusters/production/apps.yaml"
	for name, tc := range map[string]repositoryCase{
		"only staging has it":      {fleet(nil), noDB},
		"both have it":             {fleet(files{production: overlay(", ../db]")}), ""},
		"another Kustomization":    {fleet(files{"clusters/production/data/db.yaml": kustomizationOf("db", "path: apps/db, targetNamespace: shop")}), ""},
		"a patch deletes it":       {fleet(files{production: patch(release + "metadata: {name: db}\n$patch: delete")}), noDB},
		"a patch makes a cycle":    {fleet(files{production: patch("- {op: add, path: /spec/dependsOn, value: [{name: app}]}")}), `error cycle: ` + inProduction},
		"a patch removes the edge": {fleet(files{production: overlay("]\npatches: [{target: {name: app}, patch: '- {op: remove, path: /spec/dependsOn}'}]")}), ""},
		"it does not build":        {fleet(files{production: overlay(", missing.yaml]")}), noDB},
		"no cluster has it":        {fleet(files{"apps/db/db.yaml": releaseOf("other", "")}), `missing-dependency: these files have no`},
		"overlays without Flux":    {fleet(files{stagingFlux: "", productionFlux: ""}), noDB},
		"bootstrapped": {fleet(files{productionFlux: "", "production/flux-system/sync.yaml": kustomizationOf("flux-system", "path: production"),
			"production/apps.yaml": kustomizationOf("shop", "path: apps/app, targetNamespace: shop"), production: overlay(", ../db]")}), noDB},
		"a FluxInstance": {fleet(files{productionFlux: "", "flux.yaml": "apiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nspec: {sync: {path: production}}",
			"production/apps.yaml": kustomizationOf("shop", "path: apps/app"), production: overlay(", ../db]")}), noDB},
		"through a kubeConfig": {fleet(files{stagingFlux: "", productionFlux: kustomizationOf("a", "path: apps/staging") + kustomizationOf("edge", "path: apps/production, kubeConfig: {}")}),
			`missing-dependency: in the cluster that Kustomization edge of the entry point \S*production applies to`},
		"a Kustomization": {fleet(files{production: overlay(", ../db]"), "clusters/staging/infra.yaml": kustomizationOf("infra", "path: infra"),
			productionFlux: kustomizationOf("apps", "path: apps/production, "+on("infra"))}), `^apps.yaml:5 warning missing-dependency: ` + inProduction + `.*Kustomization infra`},
		"a gate": {fleet(files{production: overlay(", ../db]"), "clusters/staging/gate.yaml": gateOf("db", "db", ""),
			"apps/app/app.yaml": releaseOf("app", on("db, readyExpr: "+strconv.Quote(helmrelease.ReadyExpr("db"))))}), `error missing-seal: ` + inProduction},
		"plain directories":          {files{"staging/app.yaml": app + db, "production/app.yaml": app}, noDB},
		"directories of one cluster": {files{"apps/app.yaml": app, "data/db.yaml": db, "data/kustomization.yaml": kustomizeFile + "resources: [db.yaml]"}, ""},
	} {
		t.Run(name, func(t *testing.T) { expect(t, tc.files, tc.want) })
	}
}
