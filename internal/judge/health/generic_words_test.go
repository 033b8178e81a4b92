// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"strings"
	"testing"
)

func TestToneOfPhrases(t *testing.T) {
	for want, phrases := range map[tone]string{
		toneUnknown: "|Zorp|Some thing|FailureDomain|eu-west-1/2",
		toneAction:  "Upgrade|Savepointing|UpgradeStarted|RunningMigrations|ScaleDown|RESTART_EXTENSIONS",
		toneIdle:    "Disabled|Unclaimed|NotNeeded|APIGroupMigrationNotRequired|NoChanges|NoUpgradeInProgress|NotPaused",
		toneStep:    "Created|PoolInitialized|Open|NoErrors|no errors found|NoConflicts|AtLatestKnown",
		toneGood:    "READY|HEALTH_OK|NEXUS_ONLINE|Cluster in healthy state|clusterrunning|Up|up-to-date|AsExpected|Running (3/3)|ReadyWithWarnings",
		toneDone:    "Succeed|Replication successful|ScalingComplete|SuccessfullyExecutedOperation|done, 0 failed",
		toneStopped: "Halted|SHUT_DOWN|ScaledToZero|Inactive",
		toneLacking: "NotReady|notready|not installed|DEPLOYED_NOT_READY|Unavailable|uninitialized|NoMatchingInstance|Running (1/3)|" +
			"PartiallyReady|RequiresApproval|controller upgrade required|Warning|OutOfSync|New",
		toneBusy: "IN_PROGRESS|WaitingForReady|WaitForCompleted|Setting up primary|Creating a new replica|FailingOver|UpgradePending",
		toneFailed: "ErrImagePull|reconcilefailed|CRASHLOOPBACKOFF|CompletedWithErrors|PartiallyFailed|FailoverFailed|HEALTH_ERR|Down|red|" +
			"could not connect|can't reach the database|ROLLED_BACK|NonCompliant|Timed out",
	} {
		for text := range strings.SplitSeq(phrases, "|") {
			if got := toneOf(text); got != want {
				t.Errorf("%q, read as %q: got tone %d, want %d", text, phraseOf(text), got, want)
			}
		}
	}
}
