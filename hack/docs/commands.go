// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"

	"github.com/fluxaddons/helm-health-controller/internal/cli"
)

func commandsPage(p *page) error {
	program := cli.NewRoot()
	p.printf("# Commands and flags\n\n## flux-health\n\n%s\n", program.Long)
	p.printf("`flux-health completion` sets up your shell. Merge `contrib/k9s/plugins.yaml` into k9s's plugins, and one key explains the selected release.\n")
	p.table("Command", "Purpose")
	for _, cmd := range program.Commands() {
		p.row(fmt.Sprintf("[`%s`](#%[1]s)", cmd.Name()), cmd.Short)
	}
	p.printf("")
	for _, cmd := range program.Commands() {
		p.printf("### %s\n", cmd.Name())
		p.block("text", fmt.Sprintf("%s\n\n%s\n\n%s\n\n%s", cmd.UseLine(), cmp.Or(cmd.Long, cmd.Short), cmd.Example, cmd.LocalFlags().FlagUsagesWrapped(100)))
	}

	// The manager's flags belong to its main package.
	help, err := exec.CommandContext(context.Background(), "go", "run", root+"/cmd/manager", "--help").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, help)
	}
	p.printf("## The controller\n\nWhere Flux's controllers have the same flag, it has their name and default. `RUNTIME_NAMESPACE` names the")
	p.printf("controller's own namespace, and outside a cluster `KUBECONFIG` names the cluster.\n")
	p.block("text", string(help))
	return nil
}
