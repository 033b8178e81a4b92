// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package generic

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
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
		without, with         string
		gap                   Gap
	}{
		"a status with no fields":       {"{type: object}", "", "", isWaiting, isCurrent, NoEvidence},
		"no status in the schema":       {"null", "", "", isWaiting, isCurrent, NoEvidence},
		"a status that keeps anything":  {"{type: object, x-kubernetes-preserve-unknown-fields: true}", "", "", isWaiting, isWaiting, NoEvidence},
		"a status that is a map":        {"{type: object, additionalProperties: {type: string}}", "", "", isWaiting, isWaiting, NoEvidence},
		"conditions are due":            {"{type: object, properties: {conditions: {type: array}}}", "", "", isWaiting, isWaiting, NoSummary},
		"a column names the state":      {stage, column, "app: {mood: Broken}", isCurrent, isFailed, NoSummary},
		"its word is good":              {stage, column, "app: {mood: Serving}", isCurrent, isCurrent, NoSummary},
		"its word is still to come":     {stage, column, "url: x", isCurrent, isWaiting, NoSummary},
		"a column that shows nothing":   {stage, "{name: Status, type: string, jsonPath: .status.gone}", "url: x", isCurrent, isCurrent, NoEvidence},
		"a column of something else":    {stage, "{name: Mood, type: string, jsonPath: .status.app.mood}", "app: {mood: Broken}", isCurrent, isCurrent, NoEvidence},
		"a column names a condition":    {stage, enforced, with("Valid=True Zorp=False"), isCurrent, isWaiting, NoSummary},
		"that condition is True":        {stage, enforced, with("Zorp=True"), isGuess, isCurrent, NoSummary},
		"that condition is yet to come": {stage, enforced, with("Valid=True"), isCurrent, isGuess, NoSummary},
		"the only word that is not bad": {enum("phase", "Pending, Zorp, Failed"), "", "phase: Zorp", isGuess, isCurrent, NoSummary},
		"two unknown words":             {enum("phase", "Blip, Zorp, Failed"), "", "phase: Zorp", isGuess, isGuess, NoSummary},
		"a better word is to come":      {enum("phase", "Accepted, Ready"), "", "phase: Accepted", isCurrent, isWaiting, NoSummary},
		"work before the goal":          {enum("phase", "Zorping, Ready"), "", "phase: Zorping", isGuess, isWaiting, NoSummary},
		"an enum marks the state":       {enum("step", "Pending, Running, Done"), "", "step: Running", isCurrent, isWaiting, NoSummary},
		"ready replicas are left out":   {"{type: object, properties: {readyReplicas: {type: integer}}}", "", "replicas: 2", isCurrent, isWaiting, NoSummary},
		"a verdict of its own":          {stage, column, "app: {mood: Broken}, " + with("Ready=True"), isCurrent, isCurrent, NoGap},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			crd := objectOf(t, "CustomResourceDefinition", "apiVersion: apiextensions.k8s.io/v1, spec: {group: example.com, names: {kind: DB}, versions: [{name: v1, "+
				"subresources: {status: {}}, additionalPrinterColumns: ["+tc.column+"], "+
				"schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}, status: "+tc.schema+"}}}}]}")
			obj := objectOf(t, "DB", "status: {"+tc.state+"}")
			d := DefinitionsOf(&unstructured.Unstructured{Object: crd})[schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "DB"}]
			g.Expect(stateOf(Judge(obj, d.ReportsStatus, nil))).To(Equal(tc.without), "without the CRD")
			v := Judge(obj, d.ReportsStatus, &d.Shape)
			g.Expect(stateOf(v)).To(Equal(tc.with))
			g.Expect(v.Gap).To(Equal(tc.gap))
		})
	}
}

func TestACRDShowsThatAKindIsATask(t *testing.T) {
	for properties, want := range map[string]string{
		"completionTime: {type: string}":                  isWaiting,
		"timing: {properties: {end: {type: string}}}":     isWaiting,
		"phase: {type: string, enum: [Running, Done]}":    isWaiting,
		"phase: {type: string}, endpoint: {type: string}": isGuess,
	} {
		shape := ShapeOfSchema(objectOf(t, "", "properties: {status: {properties: {"+properties+"}}}"))
		NewWithT(t).Expect(stateOf(Judge(objectOf(t, "Backup", "status: {phase: Running}"), true, &shape))).To(Equal(want), properties)
	}
}
