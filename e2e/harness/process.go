// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	startTimeout = 3 * time.Minute
	stopTimeout  = 15 * time.Second
)

// Process is a child process that can be stopped and started again. Its log spans all its runs.
type Process struct {
	name    string
	path    string
	args    []string
	env     []string
	logPath string
	// ready tells whether the process serves yet. It may be nil.
	ready func(context.Context) bool

	mu      sync.Mutex
	running *os.Process
	exited  chan struct{}
}

func newProcess(dir, path string, args ...string) *Process {
	name := filepath.Base(path)
	// With its own HOME, a child reads none of the user's kubeconfigs and leaves no cache behind.
	// Without a proxy, the API server dials a webhook at its Service, on loopback.
	return &Process{name: name, path: path, args: args, env: []string{"HOME=" + dir, "NO_PROXY=*"}, logPath: filepath.Join(dir, name+".log")}
}

// Start runs the process and waits until it serves. It does nothing if the process has been started and not stopped.
func (p *Process) Start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running != nil {
		return nil
	}
	log, err := os.OpenFile(p.logPath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.CommandContext(context.Background(), p.path, p.args...)
	cmd.Dir, cmd.Env = filepath.Dir(p.logPath), append(os.Environ(), p.env...)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, childAttributes()

	started, exited := make(chan error), make(chan struct{})
	go func() {
		defer close(exited)
		// The kernel ties the child's life to the thread that started it, so that thread must outlive it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait() // The log says why it ended.
		}
	}()
	if err := <-started; err != nil {
		return fmt.Errorf("starting %s: %w", p.name, err)
	}
	p.running, p.exited = cmd.Process, exited

	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	for p.ready != nil && !p.ready(ctx) {
		select {
		case <-time.After(50 * time.Millisecond):
			continue
		case <-exited:
		case <-ctx.Done():
		}
		_ = p.end(syscall.SIGKILL)
		return fmt.Errorf("%s did not become ready:\n%s", p.name, tail(p.Log(), "", 30))
	}
	return nil
}

// Stop asks the process to end and waits for it. It is an error if the process had ended by itself, or must be killed.
func (p *Process) Stop() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.end(syscall.SIGTERM)
}

// Kill ends the process at once, as a crash would.
func (p *Process) Kill() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.end(syscall.SIGKILL)
}

func (p *Process) end(signal syscall.Signal) error {
	process := p.running
	if process == nil {
		return nil
	}
	p.running = nil
	if err := process.Signal(signal); errors.Is(err, os.ErrProcessDone) {
		return fmt.Errorf("%s ended by itself:\n%s", p.name, tail(p.Log(), "", 60))
	}
	select {
	case <-p.exited:
		return nil
	case <-time.After(stopTimeout):
		_ = process.Kill() // It can only fail if the process has just ended.
		<-p.exited
		return fmt.Errorf("%s did not stop within %s and was killed", p.name, stopTimeout)
	}
}

// PID returns the id of the running process, or 0.
func (p *Process) PID() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running == nil {
		return 0
	}
	return p.running.Pid
}

// Log returns all that the process has printed.
func (p *Process) Log() string {
	return readLog(p.logPath)
}

func readLog(path string) string {
	log, err := os.ReadFile(path)
	if err != nil {
		return err.Error()
	}
	return string(log)
}

// tail returns the last lines of a log that contain the filter.
func tail(log, filter string, limit int) string {
	var lines []string
	for line := range strings.Lines(log) {
		if strings.Contains(line, filter) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines[max(0, len(lines)-limit):], "")
}

func answersOK(client *http.Client, url string) func(context.Context) bool {
	return func(ctx context.Context) bool {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return false
		}
		response, err := client.Do(request)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	}
}
