// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestChildrenThatTheLibraryNames(t *testing.T) {
	canary := func(kind string) string { return "spec: {targetRef: {kind: " + kind + ", name: web}}" }
	own := sourceOf(t, RuleSpec, expr{APIVersion: "piraeus.io/v1", Name: "overruled", Current: "true"})
	for _, tc := range []struct{ typeName, object, want string }{
		{"piraeus.io/v1 LinstorCluster", "", "LinstorSatellite/ false"},
		{"piraeus.io/v1 LinstorCluster", "metadata: {name: overruled}", ""},
		{"flagger.app/v1beta1 Canary", canary("Deployment"), "Deployment/web-primary true"},
		{"flagger.app/v1beta1 Canary", canary("DaemonSet"), "DaemonSet/web-primary true"},
		{"flagger.app/v1beta1 Canary", canary("Service"), ""},
		{"flagger.app/v1beta1 Canary", "", ""},
		{"airflow.stackable.tech/v1alpha1 AirflowCluster", "metadata: {name: a}", "AirflowDB/a false"},
		{"superset.stackable.tech/v1alpha1 SupersetCluster", "metadata: {name: a}", "SupersetDB/a false"},
		{"apps/v1 Deployment", "", ""},
	} {
		apiVersion, kind, _ := strings.Cut(tc.typeName, " ")
		u := objectOf(t, apiVersion, kind, tc.object)
		var got []string
		for _, c := range append(Rules{own}, builtin(t)...).For(u.GroupVersionKind().GroupKind(), true).Children(t.Context(), u) {
			got = append(got, fmt.Sprint(c.Kind, "/", c.Name, " ", c.Required))
		}
		NewWithT(t).Expect(strings.Join(got, ", ")).To(Equal(tc.want), "%s %s", kind, tc.object)
	}
}
