// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package generic

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// The states that a test expects.
const (
	isCurrent = "Current"
	isWaiting = "InProgress"
	isFailed  = "Failed"
	isGuess   = "InProgress guess"
	isServing = "InProgress serving"
	isStopped = "Current stopped"
)

func stateOf(v Verdict) string {
	state := string(v.Status)
	for word, holds := range map[string]bool{" guess": v.Guess, " serving": v.Serving, " stopped": v.Stopped} {
		if holds {
			state += word
		}
	}
	return state
}

// objectOf takes the object's other fields in YAML's flow style.
func objectOf(t *testing.T, kind, rest string) (obj map[string]any) {
	t.Helper()
	NewWithT(t).Expect(yaml.Unmarshal([]byte("{"+rest+"}"), &obj)).To(Succeed(), rest)
	obj["kind"] = kind
	return obj
}

// listOf expands "Type=Status/Reason ..." to conditions. In a log they were set a second apart.
func listOf(short string, log bool) string {
	var items []string
	for i, item := range strings.Fields(short) {
		kind, value, _ := strings.Cut(item, "=")
		value, reason, _ := strings.Cut(value, "/")
		if !log {
			i = 0
		}
		items = append(items, fmt.Sprintf("{type: %s, status: '%s', reason: '%s', lastTransitionTime: '2026-01-01T00:00:0%dZ'}", kind, value, reason, i))
	}
	return "conditions: [" + strings.Join(items, ", ") + "]"
}

func with(short string) string  { return listOf(short, false) }
func only(short string) string  { return "status: {" + with(short) + "}" }
func logOf(short string) string { return "status: {" + listOf(short, true) + "}" }

type row struct{ name, want, message, object string }

func checkRows(t *testing.T, kind string, rows []row) {
	t.Helper()
	for _, r := range rows {
		v := Judge(objectOf(t, kind, r.object), true, nil)
		if stateOf(v) != r.want || !strings.Contains(v.Message, r.message) {
			t.Errorf("%s: got %s (%s), want %s (%s)", r.name, stateOf(v), v.Message, r.want, r.message)
		}
		if v.Guess && v.Gap != NoSummary {
			t.Errorf("%s: the CRD is not asked about a guess", r.name)
		}
	}
}

func TestConditionsInAnyOrder(t *testing.T) {
	for want, cases := range map[string][]string{
		isCurrent: {
			"Ready=True", "ready=true", "Available=True Progressing=True/NewReplicaSetAvailable", "Ready=True Degraded=False Active=False",
			"Synced=True", "Succeeded=True Running=False", "Promoted=True", "SpecError=False", "Degraded=False Progressing=False",
			"ErrorOccurred=False ResourcesUpToDate=True", "Zorp=True/Succeeded", "Deployed=True Zorped=False",
			"Valid=True ChangeDetected=False/OK TLSUpdateFinished=False/Completed BackupReady=False/Disabled",
			"Available=True UpgradeAvailable=False", "Installed=True Progressing=True/Succeeded",
		},
		isGuess: {
			"Zorp=True", "Zorp=False", "Zorp=Unknown", "Rebalancing=True", "Promoted=False", "Progressing=False", "SpecError=Unknown",
			"Active=False/NotActive", "SpecError=False Progressing=Unknown", "Valid=True NoMatchingInstance=True",
			"Available=True Stopped=True", "Available=True BackupInProgress=True", "Valid=True ZorpCreated=False",
			"Synchronizing=False/WaitingForSchedule",
		},
		isWaiting: {
			"Ready=False", "Ready=False/Zorp", "Ready=Unknown/Error", "Ready=False/FailoverInProgress", "Ready=True Reconciling=True",
			"Ready=True Synced=False", "Ready=True UpgradeInProgress=True", "Accepted=False/Pending", "NotHealthy=True",
			"ReconcileSuccess=True AllReplicasReady=False/NotAllPodsReady", "Valid=True PodsReady=False/PodsReady",
			"Valid=True Zorp=False/WaitingForDNS", "RepositoryFound=True SecretFound=False/SecretNotAvailable",
			"Rebalancing=True Synced=False",
		},
		isFailed: {
			"Ready=False/InstallFailed", "Ready=True Stalled=True", "Available=True Degraded=True", "SpecError=True", "Succeeded=False",
			"Complete=True/JobFailed", "Ready=True Completed=True/Failed", "Available=True Progressing=False/ProgressDeadlineExceeded",
			"Programmed=True Accepted=False/NoController", "Denied=True", "Initialized=True Zorp=True/ApplyFailed",
		},
	} {
		for _, short := range cases {
			reversed := strings.Fields(short)
			slices.Reverse(reversed)
			checkRows(t, "DB", []row{{short, want, "", only(short)}, {short + ", reversed", want, "", only(strings.Join(reversed, " "))}})
		}
	}
}

func TestFormsOfConditions(t *testing.T) {
	checkRows(t, "DB", []row{
		{"its own message", isWaiting, "no disk", "status: {conditions: [{type: Ready, status: 'False', message: no disk}]}"},
		{"a message that sounds well", isWaiting, "Ready is False: all is healthy", "status: {conditions: [{type: Ready, status: 'False', message: all is healthy}]}"},
		{"an unknown one", isGuess, "the condition Zorp is False: Blip", only("Zorp=False/Blip")},
		{"an old one", isWaiting, "earlier generation", "metadata: {generation: 2}, status: {conditions: [{type: Ready, status: true, observedGeneration: 1}]}"},
		{"only old ones", isWaiting, "earlier generation", "metadata: {generation: 2}, status: {conditions: [{type: Zorp, status: true, observedGeneration: 1}]}"},
		{"a type with a domain", isWaiting, "", "status: {phase: Running, conditions: [{type: example.com/Ready, status: 'False'}]}"},
		{"a map", isWaiting, "no disk", "status: {conditions: {Ready: {status: 'False', message: no disk}}}"},
		{"a word in the place of True", isFailed, "", "status: {conditions: [{type: Install, status: Failed}]}"},
		{"a log that ends well", isCurrent, "", logOf("Creating=True ReconcileError=True ReconcileSuccess=True")},
		{"a log that ends badly", isFailed, "", logOf("ReconcileSuccess=True ReconcileError=True")},
		{"a log with one type twice", isCurrent, "", logOf("Ready=False Ready=True")},
		{"a fault is not overtaken by Available", isFailed, "", logOf("Degraded=True Available=True")},
		{"nor is a rollout", isWaiting, "", logOf("Progressing=True Available=True")},
		{"odd shapes", isWaiting, "", "metadata: 1, status: {conditions: [1, null, {type: {}}, {type: Ready, status: []}], phase: [x], ready: {}}"},
	})
}

func TestWeakerSignsDoNotOverruleReady(t *testing.T) {
	for _, rest := range []string{
		"phase: Zorp", "phase: Zorping", "lastBackupStatus: failed", "lastError: boom", "message: the last backup failed",
		"status: serving all traffic since the failure of a node", "totalAddresses: 9, availableAddresses: 2", "total: 9, ready: 9, availableIPs: 0",
		"size: 254, available: 3", "connected: false", "backup: {phase: Failed}",
	} {
		checkRows(t, "DB", []row{{rest, isCurrent, "", "status: {" + rest + ", " + with("Ready=True") + "}"}})
	}
	for _, other := range []string{
		"BackupFailed=True", "LastBackup=False/Failure", "BackupReady=False/Pending", "BackupInProgress=True", "Clash=False/NoConflicts",
		"ScalingLimited=True", "MetricsUnavailable=True", "Progressing=True/AllRunning",
	} {
		checkRows(t, "DB", []row{{other, isCurrent, "", only("Ready=True " + other)}})
	}
	checkRows(t, "Backup", []row{{"the kind's name", isCurrent, "", "status: {phase: Active, " + with("Ready=True") + "}"}})
}

func TestPhases(t *testing.T) {
	checkRows(t, "DB", []row{
		{"no status", isWaiting, `current: "true"`, ""},
		{"placeholders", isWaiting, "no status", "status: {revision: 0, name: '', atProvider: {}, conditions: null}"},
		{"an old generation", isWaiting, "generation 2", "metadata: {generation: 2}, status: {observedGeneration: '1', phase: Zorp}"},
		{"another name for it", isWaiting, "generation 2", "metadata: {generation: 2}, status: {phase: Ready, lastObservedGeneration: 1}"},
		{"capitals", isCurrent, "", "status: {phase: RUNNING}"},
		{"a name in capitals", isFailed, "", "status: {Phase: Failed}"},
		{"separators", isWaiting, "", "status: {state: not_ready}"},
		{"a message that sounds well", isWaiting, "phase is Pending: created", "status: {phase: Pending, message: created}"},
		{"a failure beside Ready", isFailed, "disk full", "status: {phase: UpgradeFailed, message: disk full, " + with("Ready=True") + "}"},
		{"status as a word", isFailed, "", "status: error"},
		{"a state told by its key", isWaiting, "waiting", "status: {state: {waiting: {}}}"},
		{"an unknown word", isGuess, "status.phase is Zorp", "status: {phase: Zorp, message: hello}"},
		{"an unknown word beside a good sign", isCurrent, "", "status: {phase: Zorp, " + with("Deployed=True") + "}"},
		{"an unknown word beside a good reason", isCurrent, "", "status: {phase: Zorp, reason: Succeeded}"},
		{"an unknown -ing beside a step", isGuess, "Zorping", "status: {phase: Zorping, " + with("Initialized=True") + "}"},
		{"an unknown word beside Ready=False", isWaiting, "Ready is False", "status: {phase: Zorping, " + with("Ready=False") + "}"},
		{"an unknown word beside an error", isFailed, "boom", "status: {phase: Zorp, error: boom}"},
		{"an aspect", isFailed, "syncStatus is failed", "status: {syncStatus: failed}"},
		{"an aspect of the whole beside a phase", isFailed, "syncStatus", "status: {phase: Running, syncStatus: failed}"},
		{"another aspect beside a phase", isGuess, "status.backupStatus is failed", "status: {phase: Running, backupStatus: failed}"},
		{"an aspect that may not apply", isGuess, "status.licenceState is Unknown", "status: {licenceState: Unknown}"},
		{"a wish", isCurrent, "", "status: {desiredState: Stopped, currentState: Running}"},
		{"two versions", isGuess, "2.0 is wanted", "status: {phase: Running, currentVersion: '1.0', targetVersion: '2.0'}"},
	})
}

func TestFlagsAndErrors(t *testing.T) {
	checkRows(t, "DB", []row{
		{"ready", isWaiting, "ready is false", "status: {ready: false}"},
		{"a false flag", isWaiting, "connected is false", "status: {connected: false}"},
		{"one with a subject", isWaiting, "infrastructureReady", "status: {controlPlaneReady: true, infrastructureReady: false}"},
		{"one beside a step", isWaiting, "synced", "status: {synced: false, " + with("Running=True/Successful") + "}"},
		{"one that may be at rest", isGuess, "status.active is false", "status: {active: false}"},
		{"flags that are rightly false", isCurrent, "", "status: {inUse: false, isDefault: false, tlsEnabled: false, upgradeAvailable: false, paused: false}"},
		{"a bad flag", isFailed, "hasErrors", "status: {hasErrors: true}"},
		{"a busy flag beside a phase", isWaiting, "isRollingUpdate", "status: {phase: ready, isRollingUpdate: true}"},
		{"an error", isFailed, "boom", "status: {errors: [{message: boom}]}"},
		{"no error", isCurrent, "", "status: {error: None, errorMessage: no errors, id: 7}"},
		{"a list of problems", isFailed, "dangling", "status: {active: true, problems: [dangling reference]}"},
		{"a list of failed things", isFailed, "failedNamespaces: a", "status: {failedNamespaces: [{name: a}]}"},
		{"a list of late things", isGuess, "status.nonReadyClusters has a", "status: {nonReadyClusters: [a]}"},
		{"empty lists", isCurrent, "", "status: {id: 1, errors: [], problems: null, notices: [fine]}"},
		{"a last error", isFailed, "boom", "status: {lastSyncError: boom}"},
		{"a last error beside a phase", isCurrent, "", "status: {phase: Ready, lastSyncError: boom, lastBackupStatus: Failed}"},
		{"an error beside a mere step", isFailed, "boom", "status: {phase: Created, errorMessage: boom}"},
		{"a last error beside a mere step", isGuess, `status.lastError is "boom"`, "status: {phase: Created, lastError: boom}"},
		{"names that only sound bad", isCurrent, "", "status: {failureDomain: host, lastFailure: '2026-01-01T00:00:00Z', failureDomains: {a: {name: a}}}"},
		{"a message that is an error", isFailed, "unable to", "status: {message: unable to decrypt the key}"},
		{"the same beside a good sign", isGuess, "status.message", "status: {message: unable to decrypt the key, connected: true}"},
		{"a message that is a wait", isWaiting, "Waiting", "status: {message: Waiting for the issuer}"},
		{"a message that is neither", isCurrent, "", "status: {message: reconciled with no errors}"},
		{"a count of failures", isGuess, "status.errorCount is 2", "status: {errorCount: 2}"},
		{"a count of failures beside a good sign", isCurrent, "", "status: {errorCount: 2, connected: true}"},
	})
}

func TestCountsAndParts(t *testing.T) {
	checkRows(t, "DB", []row{
		{"too few replicas", isWaiting, "2 of 3", "spec: {replicas: 3}, status: {readyReplicas: 2}"},
		{"too few beside a phase", isServing, "2 of 3", "spec: {replicas: 3}, status: {phase: Running, readyReplicas: 2}"},
		{"old Pods that serve", isServing, "1 of 2 replicas are updated", "status: {replicas: 2, readyReplicas: 2, updatedReplicas: 1, " + with("Available=True") + "}"},
		{"too few nodes", isWaiting, "1 of 2 nodes", "status: {expectedNodes: 2, availableNodes: 1}"},
		{"a partition", isCurrent, "", "spec: {updateStrategy: {partition: 1}}, status: {replicas: 2, readyReplicas: 2, updatedReplicas: 1}"},
		{"a fraction", isWaiting, "1 of 3", "status: {readyMembers: 1/3}"},
		{"a count that is left out", isWaiting, "0 of 2", "status: {replicas: 2, updatedReplicas: 2}"},
		{"one for each node", isWaiting, "1 of 2 pods", "status: {desiredNumberScheduled: 2, numberReady: 1}"},
		{"what is in use is not missing", isCurrent, "", "status: {totalAddresses: 9, availableAddresses: 2}"},
		{"nor is what has no name", isCurrent, "", "status: {total: 9, available: 2}"},
		{"a part's state", isFailed, "", "status: {app: {state: FAILED}}"},
		{"a part's unknown state", isCurrent, "", "status: {app: {state: Zorp}}"},
		{"a part's flag", isWaiting, "agent.ready", "status: {agent: {ready: false}}"},
		{"a part's count", isWaiting, "1 of 3", "status: {sets: {rs0: {ready: 1, size: 3}}}"},
		{"a part's conditions", isFailed, "", "status: {secretConditions: [{type: Synced, status: 'False', reason: ReconcileError}]}"},
		{"parents", isFailed, "NoListener", "status: {parents: [{" + with("Accepted=True") + "}, {" + with("Accepted=False/NoListener") + "}]}"},
	})
}

func TestTasks(t *testing.T) {
	checkRows(t, "TrainJob", []row{
		{"a phase", isGuess, "status.phase is Running", "status: {phase: Running}"},
		{"a nested phase", isGuess, "status.run.phase is Running", "status: {run: {phase: Running}}"},
		{"conditions", isGuess, "the condition Running is True", only("Created=True Running=True")},
		{"its times", isGuess, "status.startTime", "status: {startTime: '2026-01-01T00:00:00Z'}"},
		{"a count of Pods", isWaiting, "active is 1", "status: {phase: Running, active: 1}"},
		{"a phase that is plainly early", isWaiting, "", "status: {phase: Pending}"},
		{"ended by its times", isCurrent, "", "status: {startTime: '2026-01-01T00:00:00Z', completionTime: '2026-01-01T00:01:00Z'}"},
		{"ended by conditions", isCurrent, "", only("Created=True Running=False Succeeded=True")},
		{"ended, and so no longer ready", isCurrent, "", "status: {phase: Succeeded, " + with("Ready=False/Completed") + "}"},
		{"on a schedule", isCurrent, "", "spec: {schedule: '@daily'}, status: {phase: Active}"},
	})
	checkRows(t, "ScheduledBackup", []row{{"a schedule by name", isCurrent, "", "status: {phase: Running}"}})
	checkRows(t, "Repair", []row{{"known by its spec", isWaiting, "not finished", "spec: {backoffLimit: 0}, status: {phase: Running}"}})
}

func TestStoppedOnPurpose(t *testing.T) {
	checkRows(t, "DB", []row{
		{"halted", isStopped, "", "spec: {halted: true}, status: {phase: Halted, " + with("Ready=False") + "}"},
		{"no replicas", isStopped, "", "spec: {replicas: 0}, status: {replicas: 0, " + with("Available=False") + "}"},
		{"not there yet", isWaiting, "", "spec: {halted: true}, status: {phase: Stopping}"},
		{"not asked for", isWaiting, "", "status: {phase: Halted}"},
		{"only its operator is paused", isWaiting, "", "spec: {paused: true}, status: {phase: Paused}"},
		{"stopped and failed", isFailed, "", "spec: {halted: true}, status: {phase: Halted, " + with("Degraded=True") + "}"},
	})
}
