// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package cli holds the commands of flux-health. They read and write through
// the streams of their cobra.Command, and never exit the process.
package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
)

// The exit codes of every command.
const (
	// ExitOK means that the answer is yes.
	ExitOK = 0
	// ExitUnhealthy means that the command worked, and the answer is no.
	ExitUnhealthy = 1
	// ExitError means that there is no answer, as after bad input.
	ExitError = 2
)

// errUnhealthy ends a command with ExitUnhealthy. It is not printed: the
// command has already said what is wrong.
var errUnhealthy = errors.New("not healthy")

// Run runs a command line, less the program's name, and returns its exit code.
func Run(ctx context.Context, args []string, streams genericiooptions.IOStreams) int {
	root := newRoot()
	// Given nil, Cobra would read os.Args.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return ExitOK
	case errors.Is(err, errUnhealthy):
		return ExitUnhealthy
	default:
		root.PrintErrln("error:", err)
		return ExitError
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "flux-health",
		Short:         "Judge the health of the objects that Helm releases consist of",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(newEval())
	return root
}
