// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package e2e_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/fluxaddons/helm-health-controller/api/v1alpha1"
	"github.com/fluxaddons/helm-health-controller/e2e/harness"
)

var (
	chaosSeed = flag.Uint64("chaos.seed", 1, "The seed of TestChaos.")
	chaosTime = flag.Duration("chaos.time", 0, "How long TestChaos goes on after it has caused each fault once.")
)

// chaosRelease is what the test has made of one release.
type chaosRelease struct {
	name     string
	revision int
	// doomed says that this revision's Database is never reported as Running.
	doomed bool
	// reason is the one that the gate must come to rest at.
	reason string
}

type chaos struct {
	*harness.Scenario
	random   *rand.Rand
	releases []*chaosRelease
	replicas []*harness.Manager
	proxy    *harness.Proxy
}

// TestChaos flips objects and upgrades releases around faults. The seed fixes what is done, but not its timing.
func TestChaos(t *testing.T) {
	t.Parallel()
	t.Logf("seed %d", *chaosSeed)
	// Without the watch cache, the observer can resume across a restart and miss nothing.
	own := harness.StartFor(t, harness.Options{NoManager: true, Cluster: harness.ClusterOptions{
		NoControllerManager: true, APIServerArgs: []string{"--watch-cache=false"},
	}})
	c := &chaos{Scenario: own.Scenario(t), random: rand.New(rand.NewPCG(*chaosSeed, 0))}
	c.proxy = c.Proxy(own.ConfigFor(harness.ManagerUser))
	for range 2 {
		c.replicas = append(c.replicas, c.OwnManager(harness.ManagerOptions{Config: c.proxy.Config, Args: []string{
			"--enable-leader-election", "--leader-election-lease-duration=4s",
			"--leader-election-renew-deadline=3s", "--leader-election-retry-period=500ms",
		}}))
	}
	// On a busy machine a replica can lose so short a lease, and exit. Races and panics are still found in its log.
	defer c.kill(c.replicas...)
	observer := observeSeals(c.Scenario)
	for i := range 4 {
		r := &chaosRelease{name: fmt.Sprintf("db%d", i), revision: 1, reason: v1alpha1.SucceededReason}
		c.releases = append(c.releases, r)
		installDatabase(c.Scenario, r.name, harness.DisableWait)
		c.Observe(c.Database(r.name), running)
	}
	c.converge()

	faults := []struct {
		name  string
		cause func()
	}{{"both replicas killed", c.killManagers}, {"leader killed", c.failOver}, {"API server restarted", c.restartAPIServer}}
	rounds := 0
	for end := time.Now().Add(*chaosTime); rounds == 0 || time.Now().Before(end); rounds++ {
		for _, i := range c.random.Perm(len(faults)) {
			// A lagging watch shows the old revision's healthy object after the upgrade.
			c.proxy.DelayWatches("databases", time.Duration(c.random.IntN(3))*400*time.Millisecond)
			c.stir()
			started := time.Now()
			faults[i].cause()
			c.stir()
			c.converge()
			t.Logf("%s: converged after %s", faults[i].name, time.Since(started).Round(time.Second))
		}
	}

	// Whatever the seed, a run ends with the hardest case: sealed, then broken by an upgrade behind a lagging watch.
	for _, r := range c.releases {
		c.upgrade(r, false)
		c.Observe(c.Database(r.name), running)
		r.reason = v1alpha1.SucceededReason
	}
	c.converge()
	c.proxy.DelayWatches("databases", 2*time.Second)
	for _, r := range c.releases {
		c.upgrade(r, true)
	}
	c.converge()
	seals, doomed := observer.verify()
	t.Logf("%d faults; %d seals, none for any of the %d revisions that were never healthy", rounds*len(faults), seals, doomed)
	c.Expect(seals).To(BeNumerically(">", len(c.releases)))
	c.Expect(doomed).To(BeNumerically(">=", len(c.releases)))
}

// stir changes some releases, and does not wait for the manager.
func (c *chaos) stir() {
	for range 5 {
		r := c.releases[c.random.IntN(len(c.releases))]
		switch draw := c.random.IntN(6); {
		case draw < 2:
			c.upgrade(r, draw == 0)
		case draw < 5 && !r.doomed:
			c.Observe(c.Database(r.name), running)
			r.reason = v1alpha1.SucceededReason
		default:
			c.Observe(c.Database(r.name), diskFull)
			r.reason = v1alpha1.HealthCheckFailedReason
		}
	}
}

// upgrade leaves the Database with the status of its previous generation.
func (c *chaos) upgrade(r *chaosRelease, doomed bool) {
	r.revision++
	r.doomed, r.reason = doomed, v1alpha1.ProgressingReason
	c.Publish(harness.DatabaseChart(r.name, fmt.Sprintf("%d.0.0", r.revision)))
	c.ExpectRelease(r.name, harness.BeReady(), harness.HaveRevision(r.revision))
}

func (c *chaos) kill(replicas ...*harness.Manager) {
	for _, m := range replicas {
		// The only error is that it has exited already, as a leader does that loses its lease.
		_ = m.Process.Kill()
	}
}

func (c *chaos) killManagers() { c.kill(c.replicas...) }

// failOver kills the leader, and waits for the other replica to take over.
func (c *chaos) failOver() {
	var leader *harness.Manager
	c.Eventually(func() bool {
		c.revive(c.replicas...)
		leader = c.leader()
		return leader != nil
	}).Should(BeTrue(), "a replica should lead")
	c.kill(leader)
	c.stir()
	c.Eventually(func() *harness.Manager {
		for _, m := range c.replicas {
			if m != leader {
				c.revive(m)
			}
		}
		return c.leader()
	}).ShouldNot(BeNil(), "the other replica should take over")
}

func (c *chaos) restartAPIServer() {
	c.Must(c.Env.APIServer.Kill())
	c.Must(c.Env.APIServer.Start())
}

func (c *chaos) leader() *harness.Manager {
	for _, m := range c.replicas {
		series, _ := m.Series(c.T.Context())
		for name, value := range series {
			if strings.HasPrefix(name, "leader_election_master_status") && value == 1 {
				return m
			}
		}
	}
	return nil
}

// revive plays the kubelet.
func (c *chaos) revive(replicas ...*harness.Manager) {
	for _, m := range replicas {
		if _, err := m.Series(c.T.Context()); err != nil {
			c.kill(m)
			c.Must(m.Process.Start())
		}
	}
}

func (c *chaos) converge() {
	c.T.Helper()
	c.Eventually(func(g Gomega) {
		c.revive(c.replicas...)
		for _, r := range c.releases {
			verdict, seal := harness.BeNotReady(r.reason), Not(harness.HaveSealAnnotation(r.name))
			if r.reason == v1alpha1.SucceededReason {
				verdict, seal = harness.BeReady(), harness.BeSealed(r.name)
			}
			g.Expect(c.GetHealth(r.name)()).To(And(verdict, HaveField("Status.Release.Version", r.revision)))
			g.Expect(c.GetRelease(r.name)()).To(seal)
		}
	}).WithPolling(300 * time.Millisecond).Should(Succeed())
}
