// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package lint finds mistakes in health rules and gates, from files alone.
package lint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	gocel "github.com/google/cel-go/cel"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/internal/cel"
	"github.com/fluxaddons/helm-health-controller/internal/health"
	"github.com/fluxaddons/helm-health-controller/internal/manifest"
)

// Severity says how sure a finding is.
type Severity string

// The severities.
const (
	// Error is certain to misbehave.
	Error Severity = "error"
	// Warning may be right, for a reason that the files do not show.
	Warning Severity = "warning"
)

// Finding is one mistake. Its JSON is a public contract.
type Finding struct {
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Severity Severity `json:"severity"`
	Check    string   `json:"check"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix"`
}

// Result holds the findings in the order of their files and lines.
type Result struct {
	Findings []Finding
	// Checked counts the objects, and bare lists of rules, that were looked at.
	Checked int
}

type linter struct {
	Result
	compiler *cel.Compiler
	// plain parses filter and all as the calls that they look like.
	plain *gocel.Env

	releases, gates, ruleSets []manifest.Object
	dependants                []manifest.Object
	defined                   map[string]int
	// patchesLabel says that kustomize may enrol releases whose own files do not show it.
	patchesLabel bool
}

// Run lints files and directories. Its error means that they could not be read.
func Run(reader *manifest.Reader, paths []string) (Result, error) {
	compiler, err := cel.NewCompiler()
	if err != nil {
		return Result{}, err
	}
	l := &linter{compiler: compiler, defined: map[string]int{}}
	if l.plain, err = compiler.Env().Extend(gocel.ClearMacros()); err != nil {
		return Result{}, err
	}
	read := map[string]bool{}
	for _, path := range paths {
		files, err := manifest.Files(path)
		if err != nil {
			return Result{}, err
		}
		for _, file := range files {
			if read[filepath.Clean(file)] {
				continue
			}
			read[filepath.Clean(file)] = true
			if err := l.file(reader, file, file != path); err != nil {
				return Result{}, err
			}
		}
	}
	for _, dependant := range l.dependants {
		l.dependsOn(dependant)
	}
	l.shadowedRules()
	slices.SortStableFunc(l.Findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return l.Result, nil
}

func (l *linter) file(reader *manifest.Reader, file string, discovered bool) error {
	err := reader.Read([]string{file}, func(doc manifest.Document) error {
		l.document(doc, discovered)
		return nil
	})
	var fault *manifest.Error
	if !errors.As(err, &fault) {
		return err
	}
	at := manifest.Document{File: fault.File, Line: fault.Line}
	if discovered {
		// A repository also holds chart templates and other tools' files.
		text, _ := os.ReadFile(filepath.Clean(file))
		text = bytes.ReplaceAll(text, []byte{0}, nil) // UTF-16
		if !concernsUs(string(text)) {
			return nil
		}
		if bytes.Contains(text, []byte("{{")) {
			l.add(at, Warning, "yaml", "not checked, because it seems to be a template", "render it and pipe the result to lint -f -")
			return nil
		}
	}
	l.fault(err, "yaml", "correct the file's syntax")
	return nil
}

func concernsUs(text string) bool {
	return strings.Contains(text, "toolkit.fluxcd.io") || strings.Contains(text, "fluxaddons.io")
}

func (l *linter) document(doc manifest.Document, discovered bool) {
	isRule := func(item manifest.Document) bool {
		return item.Field("metadata").Value == nil && item.Field("current").Value != nil
	}
	switch kind := doc.Field("kind").Value; {
	case kind == nil && doc.Field(exprsField).Value != nil && !discovered:
		l.Checked++
		l.rules(doc.Field(exprsField), health.RuleSpec)
	case slices.ContainsFunc(doc.Items(), isRule) && (!discovered || doc.HoldsObjects()):
		l.Checked++
		l.rules(doc, health.RuleSpec)
	default:
		if kind == "Kustomization" || kind == "Component" || doc.Field("resources").Value != nil {
			l.patchesLabel = l.patchesLabel || patchesLabel(doc)
		}
		if !doc.HoldsObjects() {
			return
		}
		objects, err := doc.Objects()
		if err != nil && concernsUs(fmt.Sprint(doc.Value)) {
			l.fault(err, "schema", "correct the object's type and metadata")
		}
		for _, obj := range objects {
			l.object(obj)
		}
	}
}

func patchesLabel(doc manifest.Document) bool {
	spec := doc.Field("spec")
	text := fmt.Sprint(doc.Field("labels").Value, doc.Field("commonLabels").Value, doc.Field("patches").Value,
		spec.Field("commonMetadata").Value, spec.Field("patches").Value)
	return strings.Contains(strings.ReplaceAll(text, "~1", "/"), v1alpha1.EnabledLabel)
}

func (l *linter) add(at manifest.Document, severity Severity, check, message, fix string) {
	l.Findings = append(l.Findings, Finding{at.File, at.Line, severity, check, health.Clean(message), health.Clean(fix)})
}

// fault reports a manifest.Error. What follows its semicolon is its own advice.
func (l *linter) fault(err error, check, fix string) {
	fault := &manifest.Error{Err: err}
	errors.As(err, &fault)
	message, advice, _ := strings.Cut(fault.Err.Error(), "; ")
	l.add(manifest.Document{File: fault.File, Line: fault.Line}, Error, check, message, cmp.Or(advice, fix))
}

func text(doc manifest.Document) string {
	s, _ := doc.Value.(string)
	return s
}

// substituted reports whether Flux's postBuild may change a text before it is applied.
func substituted(s string) bool { return strings.Contains(s, "${") }
