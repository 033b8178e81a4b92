// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// logOf expands "Type=Status ..." to conditions that were set a second apart.
func logOf(short string) string {
	var items []string
	for i, item := range strings.Fields(short) {
		kind, value, _ := strings.Cut(item, "=")
		items = append(items, fmt.Sprintf("{type: %s, status: '%s', lastTransitionTime: '2026-01-01T00:00:0%dZ'}", kind, value, i))
	}
	return "status: {conditions: [" + strings.Join(items, ", ") + "]}"
}

func TestGenericEvidenceWithoutAPhase(t *testing.T) {
	checkRows(t, "example.com/v1 DB", []row{
		{"a false flag", InProgress, "connected is false", "status: {connected: false}"},
		{"a false flag with a subject", InProgress, "infrastructureReady", "status: {controlPlaneReady: true, infrastructureReady: false}"},
		{"a false flag beside a step", InProgress, "synced", "status: {synced: false, " + conditionsOf("Running=True/Successful") + "}"},
		{"flags that are rightly false", Current, "", "status: {inUse: false, isDefault: false, tlsEnabled: false, upgradeAvailable: false, paused: false}"},
		{"a bad flag", Failed, "hasErrors", "status: {hasErrors: true}"},
		{"a busy flag beside a phase", InProgress, "isRollingUpdate", "status: {phase: ready, isRollingUpdate: true}"},
		{"a list of problems", Failed, "dangling", "status: {active: true, problems: [dangling reference]}"},
		{"a list of failed things", Failed, "failedNamespaces: a", "status: {failedNamespaces: [{name: a}]}"},
		{"a list of late things", InProgress, "nonReadyClusters: a", "status: {nonReadyClusters: [a]}"},
		{"a list of findings", Failed, "no host", "status: {findings: [{level: INFO}, {level: ERROR, message: no host}]}"},
		{"empty lists", Current, "", "status: {id: 1, errors: [], problems: null, notices: [fine]}"},
		{"a field that ends in Error", Failed, "boom", "status: {lastSyncError: boom}"},
		{"an old error beside a phase", Current, "", "status: {phase: Ready, lastSyncError: boom, lastBackupStatus: Failed}"},
		{"an error beside a mere step", Failed, "boom", "status: {phase: Created, errorMessage: boom}"},
		{"names that only sound bad", Current, "", "status: {failureDomain: host, lastFailure: '2026-01-01T00:00:00Z', failureDomains: {a: {name: a}}}"},
		{"a message that is an error", Failed, "unable to", "status: {message: unable to decrypt the key}"},
		{"a message that is a wait", InProgress, "Waiting", "status: {message: Waiting for the issuer}"},
		{"a message that is neither", Current, "", "status: {message: reconciled with no errors}"},
		{"a count of failures", InProgress, "errorCount is 2", "status: {errorCount: 2}"},
		{"a count of failures beside a good sign", Current, "", "status: {errorCount: 2, connected: true}"},
		{"a state told by its key", InProgress, "waiting", "status: {state: {waiting: {}}}"},
		{"a name in capitals", Failed, "", "status: {Phase: Failed}"},
		{"a part's flag", InProgress, "agent.ready", "status: {agent: {ready: false}}"},
		{"a part's count", InProgress, "1 of 3", "status: {sets: {rs0: {ready: 1, size: 3}}}"},
		{"a part's conditions", Failed, "", "status: {secretConditions: [{type: Synced, status: 'False', reason: ReconcileError}]}"},
		{"a fraction", InProgress, "1 of 3", "status: {readyMembers: 1/3}"},
		{"a count that is left out", InProgress, "0 of 2", "status: {replicas: 2, updatedReplicas: 2}"},
		{"what is in use is not missing", Current, "", "status: {totalAddresses: 9, availableAddresses: 2}"},
		{"two versions", InProgress, "2.0 is wanted", "status: {phase: Running, currentVersion: '1.0', targetVersion: '2.0'}"},
		{"another name for the generation", InProgress, "generation 2", "metadata: {generation: 2}, status: {phase: Ready, lastObservedGeneration: 1}"},
	})
}

func TestGenericWeighsWords(t *testing.T) {
	checkRows(t, "example.com/v1 DB", []row{
		{"an unknown word beside a good sign", Current, "", "status: {phase: Zorp, " + conditionsOf("Deployed=True") + "}"},
		{"an unknown word beside a good reason", Current, "", "status: {phase: Zorp, reason: Succeeded}"},
		{"an unknown -ing beside Ready", Current, "", "status: {phase: Zorping, " + conditionsOf("Ready=True Leading=True") + "}"},
		{"an unknown -ing beside a step", InProgress, "Zorping", "status: {phase: Zorping, " + conditionsOf("Initialized=True") + "}"},
		{"a reason vouches", Current, "", statusOf("Zorp=True/Succeeded")},
		{"a reason accuses", Failed, "", statusOf("Initialized=True Zorp=True/ApplyFailed")},
		{"False at rest", Current, "", statusOf("Valid=True ChangeDetected=False/OK TLSUpdateFinished=False/Completed BackupReady=False/Disabled")},
		{"False, and the reason only repeats it", InProgress, "", statusOf("Valid=True PodsReady=False/PodsReady")},
		{"False on the way", InProgress, "", statusOf("Valid=True Zorp=False/WaitingForDNS")},
		{"False after only a first step", InProgress, "WellFormed", statusOf("ChecksPassed=True WellFormed=False")},
		{"an unknown False beside a later step", Current, "", statusOf("Deployed=True Zorped=False")},
		{"a step that is missing", InProgress, "", statusOf("RepositoryFound=True SecretFound=False")},
		{"a lack", InProgress, "", statusOf("Valid=True NoMatchingInstance=True")},
		{"an offer of an upgrade", Current, "", statusOf("Available=True UpgradeAvailable=False")},
		{"progress that has ended", Current, "", statusOf("Installed=True Progressing=True/Succeeded")},
		{"a type with a domain", InProgress, "", "status: {phase: Running, conditions: [{type: example.com/Ready, status: 'False'}]}"},
		{"a minor condition", Current, "", "status: {conditions: [{type: Ready, status: 'True'}, {type: Active, status: 'False', reason: TimedOut, severity: Info}]}"},
		{"conditions as a map", InProgress, "no disk", "status: {conditions: {Ready: {status: 'False', message: no disk}}}"},
		{"a word in the place of True", Failed, "", "status: {conditions: [{type: Install, status: Failed}]}"},
		{"a log that ends well", Current, "", logOf("Creating=True ReconcileError=True ReconcileSuccess=True")},
		{"a log that ends badly", Failed, "", logOf("ReconcileSuccess=True ReconcileError=True")},
		{"a log with one type twice", Current, "", logOf("Ready=False Ready=True")},
		{"a fault is not overtaken by Available", Failed, "", logOf("Degraded=True Available=True")},
		{"nor is a rollout", InProgress, "", logOf("Progressing=True Available=True")},
	})
}

func TestGenericTasks(t *testing.T) {
	checkRows(t, "example.com/v1 TrainJob", []row{
		{"told by a nested phase", InProgress, "run.phase is Running", "status: {run: {phase: Running}}"},
		{"told by conditions", InProgress, "finished", statusOf("Created=True Running=True")},
		{"told by a count", InProgress, "active is 1", "status: {active: 1}"},
		{"told by its times", InProgress, "started", "status: {startTime: '2026-01-01T00:00:00Z'}"},
		{"ended by its times", Current, "", "status: {startTime: '2026-01-01T00:00:00Z', completionTime: '2026-01-01T00:01:00Z'}"},
		{"ended by conditions", Current, "", statusOf("Created=True Running=False Succeeded=True")},
		{"ended, and so no longer ready", Current, "", "status: {phase: Succeeded, " + conditionsOf("Ready=False/Completed") + "}"},
		{"on a schedule", Current, "", "spec: {schedule: '@daily'}, status: {phase: Active}"},
	})
	checkRows(t, "example.com/v1 Repair", []row{{"known by its spec", InProgress, "", "spec: {backoffLimit: 1}, status: {phase: Running}"}})
}

func TestGenericStoppedOnPurpose(t *testing.T) {
	checkRows(t, "example.com/v1 DB", []row{
		{"halted", Current, "stopped", "spec: {halted: true}, status: {phase: Halted, " + conditionsOf("Ready=False") + "}"},
		{"no replicas", Current, "stopped", "spec: {replicas: 0}, status: {replicas: 0, " + conditionsOf("Available=False") + "}"},
		{"not there yet", InProgress, "", "spec: {halted: true}, status: {phase: Stopping}"},
		{"not asked for", InProgress, "", "status: {phase: Halted}"},
		{"only its operator is paused", InProgress, "", "spec: {paused: true}, status: {phase: Paused}"},
		{"stopped and failed", Failed, "", "spec: {halted: true}, status: {phase: Halted, " + conditionsOf("Degraded=True") + "}"},
	})
}

func TestGenericOldPodsDoNotVouch(t *testing.T) {
	u := objectOf(t, "example.com/v1", "DB", "status: {replicas: 2, readyReplicas: 2, updatedReplicas: 1, "+conditionsOf("Available=True")+"}")
	NewWithT(t).Expect(verdictOn(t, nil, u)).To(Equal(
		Verdict{Status: InProgress, Message: "1 of 2 replicas are updated", Rule: RuleGeneric, Serving: true}))
}
