// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// ErrMissingTool means that a program or file that `make tools` fetches is not there.
var ErrMissingTool = errors.New("missing tool")

// Path returns the absolute path of a file in the repository, which holds the working directory.
func Path(elements ...string) string {
	root, _ := os.Getwd()
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			root = dir
			break
		}
	}
	return filepath.Join(root, filepath.Join(elements...))
}

func toolsPath(elements ...string) string {
	dir := cmp.Or(os.Getenv("TOOLS_DIR"), ".tools")
	if !filepath.IsAbs(dir) {
		dir = Path(dir)
	}
	return filepath.Join(dir, filepath.Join(elements...))
}

// Tool returns the path of a pinned program.
func Tool(name string) (string, error) {
	path := toolsPath("bin", name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%w: %s (docs/development.md says how to get it)", ErrMissingTool, name)
	}
	return path, nil
}

// NeedTool returns the path of a program, pinned or else on PATH. Without it the test is skipped, or fails in CI.
func NeedTool(t testing.TB, name string) string {
	t.Helper()
	path, err := Tool(name)
	if err != nil {
		if path, lookErr := exec.LookPath(name); lookErr == nil {
			return path
		}
	}
	Must(t, err)
	return path
}

// Must ends the test on an error. A missing tool skips it, except in CI.
func Must(t testing.TB, err error) {
	t.Helper()
	switch {
	case maySkip(err):
		t.Skip(err)
	case err != nil:
		t.Fatal(err)
	}
}

func maySkip(err error) bool {
	return errors.Is(err, errNoNode) || errors.Is(err, ErrMissingTool) && os.Getenv("CI") != "true"
}
