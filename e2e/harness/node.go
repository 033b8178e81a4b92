// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package harness

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/onsi/gomega"
)

const (
	// These addresses exist only in the node's network namespace.
	nodeAddress  = "10.96.0.1"
	nodeServices = "10.96.0.0/24"
	// NodeRegistry is where the node pulls its images from.
	NodeRegistry = "127.0.0.1:5000"
	// Busybox is an image with a shell. By itself it sleeps.
	Busybox = NodeRegistry + "/busybox:1"

	// nodeUser is who the node's root is outside its namespaces.
	nodeUser = 200000
	// nodeVariable gives the tests the id of the node's first process.
	nodeVariable = "TEST_NODE_PID"
)

//go:embed node.sh
var nodeScript string

// errNoNode skips a test, in CI too.
var errNoNode = errors.New("a real node needs Linux, root and user namespaces")

// MainOnNode is Main for a cluster with a real kubelet, containerd and runc, on which the manager
// runs as a Pod, from the image and the chart that `make release` pushes.
//
// The node has namespaces of its own. The tests run again as a child that joins its network, and nothing else of it.
func (e *Env) MainOnNode(m *testing.M, opts Options) int {
	var code int
	var err error
	if os.Getenv(nodeVariable) == "" {
		code, err = runInNodesNetwork()
	} else {
		code, err = e.runOnNode(m, opts)
	}
	if maySkip(err) {
		e.unavailable = err
		return m.Run()
	} else if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return code
}

func runInNodesNetwork() (code int, err error) {
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		return 0, errNoNode
	}
	if _, err := os.Stat(toolsPath("node", "kubelet")); err != nil {
		return 0, fmt.Errorf("%w: the programs of a node (run `make tools-node`)", ErrMissingTool)
	}
	dir, err := os.MkdirTemp("", "helm-health-node-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	// The node's user may not be able to read the checkout, and no module can be fetched from its network.
	err = errors.Join(os.CopyFS(filepath.Join(dir, "bin"), os.DirFS(toolsPath("node"))), os.Chown(dir, nodeUser, nodeUser), os.Chmod(dir, 0o755),
		run("go", "list", "-deps", "./cmd/manager"))
	if err != nil {
		return 0, err
	}

	node := exec.CommandContext(context.Background(), "bash", "-c", nodeScript, "node", nodeAddress, Busybox)
	node.Dir, node.Env, node.Stderr, node.SysProcAttr = dir, []string{}, os.Stderr, nodeAttributes()
	input, inErr := node.StdinPipe()
	output, outErr := node.StdoutPipe()
	if err := errors.Join(inErr, outErr, node.Start()); err != nil {
		return 0, fmt.Errorf("%w: %w", errNoNode, err)
	}
	defer func() { err = errors.Join(err, input.Close(), node.Wait()) }()
	if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		return 0, fmt.Errorf("the node did not start: %w", err)
	}

	pid := strconv.Itoa(node.Process.Pid)
	tests := exec.CommandContext(context.Background(), "nsenter", append([]string{"--net", "--target", pid}, os.Args...)...)
	tests.Env, tests.Stdout, tests.Stderr = append(os.Environ(), nodeVariable+"="+pid, "NO_PROXY=*"), os.Stdout, os.Stderr
	if err := tests.Run(); tests.ProcessState == nil {
		return 0, err
	}
	return tests.ProcessState.ExitCode(), nil
}

// nodeFile is a file in the node's folder.
func nodeFile(name string) string {
	return filepath.Join("/proc", os.Getenv(nodeVariable), "cwd", name)
}

func (e *Env) runOnNode(m *testing.M, opts Options) (code int, err error) {
	opts.Cluster.forNode, opts.NoManager = true, true
	if err := e.start(opts); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, e.Stop()) }()
	registry := newProcess(e.Dir, toolsPath("bin", "crane"), "registry", "serve", "--address="+NodeRegistry)
	registry.ready = answersOK(http.DefaultClient, "http://"+NodeRegistry+"/v2/")
	for _, process := range []*Process{
		registry, newProcess(e.Dir, toolsPath("bin", "kube-scheduler"), "--kubeconfig="+e.Kubeconfig, "--leader-elect=false", "--secure-port=0"),
	} {
		if err := process.Start(); err != nil {
			return 0, err
		}
		defer func() { err = errors.Join(err, process.Kill()) }()
	}
	if err := e.joinNode(); err != nil {
		return 0, fmt.Errorf("%w\nthe kubelet's log:\n%s\ncontainerd's:\n%s", err, tail(readLog(nodeFile("kubelet.log")), "", 20), tail(readLog(nodeFile("containerd.log")), "", 20))
	}
	return m.Run(), nil
}

// joinNode starts the kubelet, makes a release, and installs it.
func (e *Env) joinNode() error {
	kubeconfig, err := Kubeconfig(e.Config)
	if err != nil {
		return err
	}
	const version = "0.0.1-node"
	for _, command := range [][]string{
		{"bash", "-c", busyboxImage, "image", e.Dir, toolsPath("node", "busybox"), Busybox},
		{"bash", "-c", `printf %s "$1" >"$2.new" && mv "$2.new" "$2"`, "join", string(kubeconfig), nodeFile("kubeconfig")},
		{"hack/release.sh", "v" + version, NodeRegistry, runtime.GOARCH},
		// The node has no DNS, and so no notification-controller by name.
		{
			"helm", "install", ManagerName, "oci://" + NodeRegistry + "/charts/" + ManagerName, "--version", version, "--plain-http", "--take-ownership",
			"--force-conflicts", "--kubeconfig", e.Kubeconfig, "--namespace", FluxNamespace, "--set", "extraArgs={--events-addr=}", "--wait", "--timeout", "3m",
		},
	} {
		if err := run(command...); err != nil {
			return err
		}
	}
	return nil
}

const busyboxImage = `set -e
mkdir -p "$1/image/bin" "$1/image/tmp" && cd "$1" && cp "$2" image/bin/
for name in sh sleep test touch rm; do ln -s busybox image/bin/$name; done
tar -cf image.tar -C image bin tmp
crane append --oci-empty-base --new_layer image.tar --new_tag "$3"
crane mutate "$3" --set-platform "linux/$(go env GOARCH)" --entrypoint 'sh,-c,trap exit TERM; sleep 9999999 & wait' --env PATH=/bin`

// run runs a command in the repository, with the pinned tools first on its path.
func run(command ...string) error {
	cmd := exec.CommandContext(context.Background(), "env", append([]string{"PATH=" + toolsPath("bin") + ":" + os.Getenv("PATH"), "PLAIN_HTTP=true"}, command...)...)
	cmd.Dir = Path()
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command[0], err, output)
	}
	return nil
}

// RestartKubelet stops the real node's kubelet, and waits until the next one has started.
func (s *Scenario) RestartKubelet() {
	s.T.Helper()
	pid := func() string { return strings.TrimSpace(readLog(nodeFile("kubelet.pid"))) }
	old := pid()
	s.Must(run("nsenter", "--pid", "--target", os.Getenv(nodeVariable), "bash", "-c", "kill "+old))
	s.Eventually(pid).ShouldNot(gomega.BeElementOf(old, ""))
}
