// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Command flux-health is the command line tool, and the Flux plugin "flux health".
package main

import (
	"context"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/klog/v2"

	"github.com/fluxaddons/helm-health-controller/internal/cli"
	"github.com/fluxaddons/helm-health-controller/internal/gather/clouds"
)

func main() {
	// client-go logs the errors that it also returns, and an error is to be one line.
	klog.SetLogger(logr.Discard())
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	os.Exit(cli.Run(context.Background(), os.Args[1:], streams, clouds.Providers()...))
}
