// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"
)

// format is the value of --output.
type format string

const (
	formatTable format = "table"
	formatJSON  format = "json"
	formatYAML  format = "yaml"
)

func formats() []string { return []string{string(formatTable), string(formatJSON), string(formatYAML)} }

func (f *format) String() string { return string(*f) }
func (f *format) Type() string   { return "format" }

func (f *format) Set(value string) error {
	if !slices.Contains(formats(), value) {
		return errors.New("use table, json or yaml")
	}
	*f = format(value)
	return nil
}

// addTo gives a command the flag --output, which defaults to a table.
func (f *format) addTo(cmd *cobra.Command) {
	*f = formatTable
	cmd.Flags().VarP(f, "output", "o", "output format: table, json or yaml")
	// This fails only for a flag that is absent or already has a completion.
	_ = cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(formats(), cobra.ShellCompDirectiveNoFileComp))
}

// encode writes a value as JSON or YAML.
func (f *format) encode(w io.Writer, value any) error {
	if *f == formatJSON {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	data, err := yaml.Marshal(value)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// writeTable aligns rows, of which the first is the header. Cells may be untrusted text.
func writeTable(w io.Writer, rows [][]string) error {
	table := make([]row, len(rows))
	for i, texts := range rows {
		for _, text := range texts {
			table[i].cells = append(table[i].cells, cell{text: text})
		}
	}
	s := newScreen(w)
	s.table(table)
	return s.err
}
