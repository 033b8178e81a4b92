// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

var cliBinary = sync.OnceValues(func() (string, error) { return harness.Build("flux-health") })

// cliUser runs flux-health in a scenario's namespace.
type cliUser struct {
	*harness.Scenario
	kubeconfig string
}

func cliAs(s *harness.Scenario, config *rest.Config) cliUser {
	s.T.Helper()
	u := cliUser{s, filepath.Join(s.T.TempDir(), "kubeconfig")}
	s.Must(harness.WriteKubeconfig(u.kubeconfig, config))
	return u
}

// cliOutput may be read while the process writes it.
type cliOutput struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *cliOutput) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *cliOutput) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type cliProcess struct {
	cliUser
	cmd            *exec.Cmd
	stdout, stderr cliOutput
	done           chan struct{}
}

// start runs a command line, which is split at spaces. It ends with the test at the latest.
func (u cliUser) start(line string) *cliProcess {
	u.T.Helper()
	binary, err := cliBinary()
	u.Must(err)
	command, args, _ := strings.Cut(line, " ")
	p := &cliProcess{cliUser: u, done: make(chan struct{})}
	p.cmd = exec.CommandContext(u.T.Context(), binary, append([]string{command, "--namespace=" + u.Namespace}, strings.Fields(args)...)...)
	// The race detector would sleep for a second at each exit.
	p.cmd.Env = []string{"KUBECONFIG=" + u.kubeconfig, "GORACE=atexit_sleep_ms=0"}
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	u.Must(p.cmd.Start())
	go func() {
		defer close(p.done)
		// The exit code is read from the process's state.
		_ = p.cmd.Wait()
	}()
	u.T.Cleanup(func() { <-p.done })
	return p
}

// exits waits for the exit code, and returns the standard output.
func (p *cliProcess) exits(code int) string {
	p.T.Helper()
	p.Eventually(p.done).Should(BeClosed(), func() string { return p.cmd.String() + "\n" + p.stderr.String() })
	p.Expect(p.cmd.ProcessState.ExitCode()).To(Equal(code), "%s\n%s%s", p.cmd, p.stdout.String(), p.stderr.String())
	return p.stdout.String()
}

func (u cliUser) run(code int, line string) string {
	u.T.Helper()
	return u.start(line).exits(code)
}

func (u cliUser) runJSON(code int, line string, into any) {
	u.T.Helper()
	u.Must(json.Unmarshal([]byte(u.run(code, line+" -o json")), into))
}

// refuses expects one line of error, and nothing else.
func (u cliUser) refuses(line, advice string) {
	u.T.Helper()
	p := u.start(line)
	u.Expect(p.exits(2)).To(BeEmpty())
	u.Expect(p.stderr.String()).To(And(MatchRegexp(`^error: .*\n$`), ContainSubstring(advice)), line)
}

func (u cliUser) file(content string) string {
	u.T.Helper()
	path := filepath.Join(u.T.TempDir(), "file.yaml")
	u.Must(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// cliLines matches output that has a line for each pattern, in this order.
func cliLines(patterns ...string) OmegaMatcher {
	return MatchRegexp(`(?m)` + strings.Join(patterns, `.*\n(?:.*\n)*?.*`))
}
