// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"embed"
	"fmt"
	"io/fs"

	"sigs.k8s.io/yaml"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cel"
)

// StatusOrEmpty is a variable that only the library's rules have: the object's
// status, or an empty map. It is for kinds that may report a fault but need not
// report anything; reading an absent status would wait for ever.
const StatusOrEmpty = "statusOrEmpty"

//go:generate go run ./librarydoc ../../docs/library.md

//go:embed library/*.yaml
var libraryFiles embed.FS

// Library returns the embedded rules.
func Library(compiler *cel.Compiler) (*Source, error) {
	projects, err := LibraryProjects()
	if err != nil {
		return nil, err
	}
	var exprs []v1alpha1.HealthCheckExpr
	for _, project := range projects {
		exprs = append(exprs, project.Spec.HealthCheckExprs...)
	}
	return NewSource(compiler, RuleBuiltin, exprs), nil
}

// LibraryProjects returns the embedded rules as one rule set for each project.
func LibraryProjects() ([]v1alpha1.HealthRuleSet, error) {
	names, err := fs.Glob(libraryFiles, "library/*.yaml")
	if err != nil {
		return nil, err
	}
	projects := make([]v1alpha1.HealthRuleSet, len(names))
	for i, name := range names {
		data, err := libraryFiles.ReadFile(name)
		if err == nil {
			err = yaml.Unmarshal(data, &projects[i])
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", name, err)
		}
	}
	return projects, nil
}
