// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package generic

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestMeaningOfPhrases(t *testing.T) {
	for want, phrases := range map[meaning]string{
		unknown: "|Zorp|Some thing|Savepointing|ScaleDown|NoDrift|Not Injected|Warning",
		unused:  "Disabled|NotNeeded|APIGroupMigrationNotRequired|NoUpgradeInProgress|NotPaused",
		step:    "Created|PoolInitialized|NoErrors|no errors found|NoConflicts",
		good:    "READY|HEALTH_OK|Cluster in healthy state|Up|up-to-date|AsExpected|ReadyWithWarnings",
		done:    "Replication successful|ScalingComplete|SuccessfullyExecutedOperation|done, 0 failed",
		stopped: "Halted|SHUT_DOWN|ScaledToZero",
		lacking: "NotReady|notready|not installed|DEPLOYED_NOT_READY|Unavailable|uninitialized|PartiallyReady|OutOfSync|New",
		busy:    "IN_PROGRESS|WaitingForReady|Creating a new replica|UpgradePending|RollingUpdate",
		failed: "ErrImagePull|reconcilefailed|CRASHLOOPBACKOFF|CompletedWithErrors|PartiallyFailed|HEALTH_ERR|Down|red|" +
			"could not connect|NonCompliant|Timed out|CreateContainerConfigError",
	} {
		for text := range strings.SplitSeq(phrases, "|") {
			if got := meaningOf(text); got != want {
				t.Errorf("%q, read as %q: got meaning %d, want %d", text, phraseOf(text), got, want)
			}
		}
	}
}

func TestNoWordHasTwoMeanings(t *testing.T) {
	m := known.Meanings
	all := slices.Concat(m.Unused, m.Step, m.Good, m.Done, m.Stopped, m.Lacking, m.Busy, m.Failed)
	NewWithT(t).Expect(known.byWord).To(HaveLen(len(all)))
}
