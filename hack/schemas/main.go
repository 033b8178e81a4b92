// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Schemas turns CRDs into JSON schemas for editors and kubeconform, at FOLDER/GROUP/KIND_VERSION.json.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: schemas FOLDER CRD_FILE [CRD_FILE]")
	}
	for _, file := range args[1:] {
		if err := convert(file, args[0]); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

func convert(file, folder string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var crd apiextensionsv1.CustomResourceDefinition
	if err := yaml.UnmarshalStrict(text, &crd); err != nil {
		return err
	}
	folder = filepath.Join(folder, crd.Spec.Group)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, version := range crd.Spec.Versions {
		schema := version.Schema.OpenAPIV3Schema
		schema.Schema = "http://json-schema.org/draft-07/schema#"
		refuseUnknownFields(schema)
		encoded, err := json.MarshalIndent(schema, "", "  ")
		if err != nil {
			return err
		}
		name := strings.ToLower(crd.Spec.Names.Kind) + "_" + version.Name + ".json"
		if err := os.WriteFile(filepath.Join(folder, name), append(encoded, '\n'), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// refuseUnknownFields spells out what a CRD implies and JSON Schema does not.
func refuseUnknownFields(schema *apiextensionsv1.JSONSchemaProps) {
	if len(schema.Properties) > 0 {
		schema.AdditionalProperties = &apiextensionsv1.JSONSchemaPropsOrBool{Allows: false}
	}
	for name, property := range schema.Properties {
		refuseUnknownFields(&property)
		schema.Properties[name] = property
	}
	if schema.Items != nil && schema.Items.Schema != nil {
		refuseUnknownFields(schema.Items.Schema)
	}
}
