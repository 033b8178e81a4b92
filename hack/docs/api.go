// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
)

// apiPage reads the fields from the CRDs, which have the types' comments, and the labels and annotations from their constants.
func apiPage(p *page) error {
	p.printf("# API\n\nThe kinds are in `%s`. Fields, defaults, conditions, reasons, labels and annotations keep working in", v1alpha1.GroupVersion)
	p.printf("later releases. The wording of messages and the library's verdicts may be corrected.")
	p.printf("[Operations](operations.md) lists the reasons and the limits.\n")
	for _, plural := range []string{"helmreleasehealths", "healthprofiles", "healthrulesets"} {
		text, err := os.ReadFile(filepath.Join(root, "config", "crd", "bases", v1alpha1.Group+"_"+plural+".yaml"))
		if err != nil {
			return err
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return err
		}
		schema := crd.Spec.Versions[0].Schema.OpenAPIV3Schema
		p.printf("## %s\n\n%s\n\nIts scope is %s.", crd.Spec.Names.Kind, schema.Description, crd.Spec.Scope)
		for _, short := range crd.Spec.Names.ShortNames {
			p.printf("Its short name is `%s`.", short)
		}
		for _, part := range []string{"spec", "status"} {
			p.printf("")
			p.table("Field", "Type", "Default", "Meaning")
			p.fields(part, schema.Properties[part])
		}
		p.printf("")
	}
	p.printf("## Labels and annotations\n")
	p.table("Key", "Meaning")
	for _, file := range []string{"names.go", "enrolment.go"} {
		if err := p.keys(filepath.Join(root, "api", "v1alpha1", file)); err != nil {
			return err
		}
	}
	p.row("`reconcile.fluxcd.io/requestedAt`", "A new value of this annotation on a HelmReleaseHealth has every object read afresh.")
	return nil
}

func (p *page) fields(path string, parent apiextensionsv1.JSONSchemaProps) {
	for _, name := range slices.Sorted(maps.Keys(parent.Properties)) {
		field, initial := parent.Properties[name], ""
		switch {
		case field.Default != nil:
			initial = "`" + strings.Trim(string(field.Default.Raw), `"`) + "`"
		case slices.Contains(parent.Required, name):
			initial = "Required"
		}
		p.row("`"+path+"."+name+"`", field.Type, initial, field.Description)
		switch {
		case name == "conditions" || strings.HasSuffix(strings.ToLower(name), "selector"):
			// These types are Kubernetes' own.
		case field.Items != nil:
			p.fields(path+"."+name+"[]", *field.Items.Schema)
		default:
			p.fields(path+"."+name, field)
		}
	}
}

// keys adds a row for each constant of a file that is the key of a label or an annotation.
func (p *page) keys(path string) error {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
	if err != nil {
		return err
	}
	var outer *ast.CommentGroup
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GenDecl:
			outer = node.Doc
		case *ast.ValueSpec:
			value, isLiteral := node.Values[0].(*ast.BasicLit)
			if !isLiteral || !strings.Contains(value.Value, v1alpha1.Group+"/") {
				continue
			}
			comment := node.Doc
			if comment == nil {
				comment = outer
			}
			name, subject := node.Names[0].Name, "This annotation"
			if strings.HasSuffix(name, "Label") {
				subject = "This label"
			} else if strings.HasSuffix(name, "Prefix") {
				subject = "This prefix"
			}
			p.row("`"+strings.Trim(value.Value, `"`)+"`", strings.Replace(comment.Text(), name, subject, 1))
		}
	}
	return nil
}
