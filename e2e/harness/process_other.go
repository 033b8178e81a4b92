// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

//go:build !linux

package harness

import "syscall"

// childAttributes leaves a child in our process group: only Linux can tie its life to ours, and Ctrl-C must reach it.
func childAttributes() *syscall.SysProcAttr {
	return nil
}

func nodeAttributes() *syscall.SysProcAttr { return nil }
