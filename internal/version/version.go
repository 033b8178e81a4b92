// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

// Package version reports the version of the programs.
package version

import "runtime/debug"

// stamped is set by the linker in a release build.
var stamped string

// String returns the release's version, else the module's as go install
// recorded it, else "devel".
func String() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
