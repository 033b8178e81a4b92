// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fluxaddons/helm-health-controller/internal/cli/lint"
	"github.com/fluxaddons/helm-health-controller/internal/cli/manifest"
)

type lintOptions struct {
	files  []string
	strict bool
	output format
}

func newLint() *cobra.Command {
	var o lintOptions
	cmd := &cobra.Command{
		Use:   "lint -f PATH",
		Short: "Find mistakes in rules and gates, with no cluster",
		Long: `Check HelmReleaseHealths, HealthRuleSets, HealthProfiles, and the dependsOn and
health checks of HelmReleases and Kustomizations, with no cluster. Each
cluster's entry point is also built with kustomize and judged by itself.

The exit code is 1 if there is an error, or with --strict any finding.`,
		Example: `  # A whole repository
  flux-health lint -f .

  # With overlays applied
  kustomize build clusters/production | flux-health lint -f -`,
		Args: cobra.ArbitraryArgs,
		RunE: o.run,
	}
	cmd.Flags().StringArrayVarP(&o.files, "filename", "f", nil, "file, directory, or - for standard input")
	cmd.Flags().BoolVar(&o.strict, "strict", false, "fail on warnings too")
	o.output.addTo(cmd)
	return cmd
}

// run takes arguments as paths too, which is what -f *.yaml and commit hooks give.
func (o *lintOptions) run(cmd *cobra.Command, args []string) error {
	paths := slices.Concat(o.files, args)
	if len(paths) == 0 {
		return errors.New("name the files with -f PATH, or -f - for standard input")
	}
	result, err := lint.Run(&manifest.Reader{Stdin: cmd.InOrStdin()}, paths)
	if err != nil {
		return err
	}
	// A failed command earlier in a pipe must not look clean.
	if result.Checked == 0 && len(result.Findings) == 0 {
		return fmt.Errorf("no HelmReleaseHealth, HealthRuleSet, HelmRelease or Kustomization in %s; check the path", strings.Join(displayNames(paths), ", "))
	}
	var outcome error
	if slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return o.strict || f.Severity == lint.Error }) {
		outcome = errUnhealthy
	}
	if o.output != formatTable {
		return cmp.Or(o.output.encode(cmd.OutOrStdout(), append([]lint.Finding{}, result.Findings...)), outcome)
	}
	out, counts, mark := newScreen(cmd.OutOrStdout()), map[lint.Severity]int{}, markGood
	for _, f := range result.Findings {
		counts[f.Severity]++
		colour := red
		if f.Severity == lint.Warning {
			colour = yellow
		}
		out.hang("", "", 2, colour, sprintf("%s:%d: %s: %s [%s]", f.File, f.Line, f.Severity, f.Message, f.Check))
		out.hang("  fix: ", "", 7, plain, f.Fix)
	}
	if outcome != nil {
		mark = markBad
	}
	out.sayf(mark, "%s and %s in %s", plural(counts[lint.Error], "error"), plural(counts[lint.Warning], "warning"), plural(result.Checked, "object"))
	return cmp.Or(out.err, outcome)
}
