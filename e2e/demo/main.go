// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// The demo shows a dependant held and released by a gate, on a control plane of its own.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

func main() {
	keep := flag.Bool("keep", false, "leave everything running until Ctrl-C")
	flag.Parse()
	if err := run(*keep); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(keep bool) (err error) {
	// With SIGPIPE caught too, `make demo | head` still cleans up.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()

	kubectl, err := harness.Tool("kubectl")
	if err != nil {
		return err
	}
	fmt.Println("Building the manager and starting a control plane on loopback...")
	env, err := harness.Start(harness.Options{})
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, env.Stop())
		fmt.Println("\nStopped everything and removed its files.")
	}()
	if env.Flux.Real {
		fmt.Println("The Flux controllers are those in FLUX_BIN_DIR.")
	} else {
		fmt.Println("A stand-in that installs with Helm plays helm-controller. Set FLUX_BIN_DIR to use the real one.")
	}

	if err := (&story{env: env, kubectl: kubectl}).tell(ctx); err != nil {
		return err
	}
	if keep {
		fmt.Printf(`
Still running. In another terminal:

  export KUBECONFIG=%s
  %[2]s get helmreleasehealth db -o yaml
  %[2]s patch database db --subresource=status --type=merge -p '{"status":{"phase":"Running"}}'

Ctrl-C stops it.
`, env.Kubeconfig, kubectl)
		<-ctx.Done()
	}
	return nil
}
