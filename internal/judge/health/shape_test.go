// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestAskingTheCRD(t *testing.T) {
	const (
		stage    = "{type: object, properties: {url: {type: string}, app: {type: object, properties: {mood: {type: string}}}}}"
		column   = "{name: Status, type: string, jsonPath: .status.app.mood}"
		enforced = `{name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Zorp")].status'}`
	)
	enum := func(name, words string) string {
		return "{type: object, properties: {" + name + ": {type: string, enum: [" + words + "]}}}"
	}
	for name, tc := range map[string]struct {
		schema, column, state string
		without, with         Status
		gap                   Gap
	}{
		"a status with no fields":       {"{type: object}", "", "", InProgress, Current, NoEvidence},
		"no status in the schema":       {"null", "", "", InProgress, Current, NoEvidence},
		"a status that keeps anything":  {"{type: object, x-kubernetes-preserve-unknown-fields: true}", "", "", InProgress, InProgress, NoEvidence},
		"a status that is a map":        {"{type: object, additionalProperties: {type: string}}", "", "", InProgress, InProgress, NoEvidence},
		"conditions are due":            {"{type: object, properties: {conditions: {type: array}}}", "", "", InProgress, InProgress, NoSummary},
		"a column names the state":      {stage, column, "app: {mood: Broken}", Current, Failed, NoSummary},
		"its word is good":              {stage, column, "app: {mood: Serving}", Current, Current, NoSummary},
		"its word is still to come":     {stage, column, "url: x", Current, InProgress, NoSummary},
		"a column that shows nothing":   {stage, "{name: Status, type: string, jsonPath: .status.gone}", "url: x", Current, Current, NoEvidence},
		"a column of something else":    {stage, "{name: Mood, type: string, jsonPath: .status.app.mood}", "app: {mood: Broken}", Current, Current, NoEvidence},
		"a column names a condition":    {stage, enforced, conditionsOf("Valid=True Zorp=False"), Current, InProgress, NoSummary},
		"that condition is True":        {stage, enforced, conditionsOf("Zorp=True"), InProgress, Current, NoSummary},
		"that condition is yet to come": {stage, enforced, conditionsOf("Valid=True"), Current, InProgress, NoSummary},
		"the only word that is not bad": {enum("phase", "Pending, Zorp, Failed"), "", "phase: Zorp", InProgress, Current, NoSummary},
		"two unknown words":             {enum("phase", "Blip, Zorp, Failed"), "", "phase: Zorp", InProgress, InProgress, NoSummary},
		"a better word is to come":      {enum("phase", "Accepted, Ready"), "", "phase: Accepted", Current, InProgress, NoSummary},
		"an enum marks the state":       {enum("step", "Pending, Running, Done"), "", "step: Running", Current, InProgress, NoSummary},
		"ready replicas are left out":   {"{type: object, properties: {readyReplicas: {type: integer}}}", "", "replicas: 2", Current, InProgress, NoSummary},
		"a verdict of its own":          {stage, column, "app: {mood: Broken}, " + conditionsOf("Ready=True"), Current, Current, NoGap},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			crd := objectOf(t, "apiextensions.k8s.io/v1", "CustomResourceDefinition", "spec: {group: example.com, names: {kind: DB}, versions: [{name: v1, "+
				"subresources: {status: {}}, additionalPrinterColumns: ["+tc.column+"], "+
				"schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}, status: "+tc.schema+"}}}}]}")
			u := objectOf(t, "example.com/v1", "DB", "status: {"+tc.state+"}")
			d := DefinitionsOf(crd)[u.GroupVersionKind()]
			judge := Rules{}.For(u.GroupVersionKind().GroupKind(), d.ReportsStatus)
			g.Expect(judge.Judge(t.Context(), u).Status).To(Equal(tc.without), "without the CRD")
			g.Expect(judge.WithShape(&d.Shape).Judge(t.Context(), u)).To(And(HaveField("Status", tc.with), HaveField("Gap", tc.gap)))
		})
	}
}
