// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestGenericConditions(t *testing.T) {
	for want, cases := range map[Status][]string{
		Current: {
			"Ready=True", "ready=true", "Available=True Progressing=True/NewReplicaSetAvailable", "Ready=True Degraded=False Active=False",
			"Ready=True BackupFailed=True", "Synced=True", "Succeeded=True Running=False", "Promoted=True", "SpecError=False",
			"Degraded=False Progressing=False", "ErrorOccurred=False ResourcesUpToDate=True", "Ready=True Clash=False/NoConflicts",
		},
		InProgress: {
			"Ready=False/Creating", "Ready=Unknown/Error", "Ready=False/FailoverInProgress", "Ready=True Reconciling=True",
			"Ready=True Synced=False", "Ready=True UpgradeInProgress=True", "Available=True Stopped=True", "Accepted=False/Pending",
			"ReconcileSuccess=True AllReplicasReady=False", "Rebalancing=True", "Promoted=False", "Progressing=False",
			"SpecError=Unknown", "SpecError=False Progressing=Unknown", "NotHealthy=True",
		},
		Failed: {
			"Ready=False/InstallFailed", "Ready=True Stalled=True", "Available=True Degraded=True", "SpecError=True", "Succeeded=False",
			"Complete=True/JobFailed", "Ready=True Completed=True/Failed", "Available=True Progressing=False/ProgressDeadlineExceeded",
			"Programmed=True Accepted=False/NoController", "Ready=True LastOperation=False/UpdateFailure", "Denied=True",
		},
	} {
		for _, short := range cases {
			reversed := strings.Fields(short)
			slices.Reverse(reversed)
			for _, conditions := range []string{short, strings.Join(reversed, " ")} {
				if v := verdictOn(t, nil, objectOf(t, "example.com/v1", "DB", statusOf(conditions))); v.Status != want || v.Rule != RuleGeneric {
					t.Errorf("%s: got %+v, want %s", conditions, v, want)
				}
			}
		}
	}
}

func TestGenericFields(t *testing.T) {
	ready := conditionsOf("Ready=True")
	checkRows(t, "example.com/v1 DB", []row{
		{"no status", InProgress, `current: "true"`, ""},
		{"placeholders", InProgress, "no status", "status: {revision: 0, name: '', atProvider: {}, conditions: null}"},
		{"an old generation", InProgress, "generation 2", "metadata: {generation: 2}, status: {observedGeneration: '1', phase: Ready}"},
		{"an old condition", InProgress, "earlier generation",
			"metadata: {generation: 2}, status: {conditions: [{type: Ready, status: true, observedGeneration: 1}]}"},
		{"its own message", InProgress, "no disk", "status: {conditions: [{type: Ready, status: 'False', message: no disk}]}"},
		{"a phase in capitals", Current, "", "status: {phase: RUNNING}"},
		{"a state with separators", InProgress, "", "status: {state: not_ready}"},
		{"a failure beside Ready", Failed, "disk full", "status: {phase: UpgradeFailed, message: disk full, " + ready + "}"},
		{"an unknown word", InProgress, "phase is Zorp", "status: {phase: Zorp}"},
		{"an unknown word beside Ready", Current, "", "status: {phase: Zorp, " + ready + "}"},
		{"status as a word", Failed, "", "status: error"},
		{"a flag", InProgress, "ready is false", "status: {ready: false}"},
		{"an error", Failed, "boom", "status: {errors: [{message: boom}]}"},
		{"no error", Current, "", "status: {error: None, id: 7}"},
		{"a named state", Failed, "syncStatus is failed", "status: {syncStatus: failed}"},
		{"a named state beside Ready", Current, "", "status: {lastBackupStatus: failed, " + ready + "}"},
		{"a wish", Current, "", "status: {desiredState: Stopped, currentState: Running}"},
		{"a nested state", Failed, "", "status: {app: {state: FAILED}}"},
		{"parents", Failed, "NoListener", "status: {parents: [{" + conditionsOf("Accepted=True") + "}, {" + conditionsOf("Accepted=False/NoListener") + "}]}"},
		{"too few replicas", InProgress, "2 of 3", "spec: {replicas: 3}, status: {phase: Running, readyReplicas: 2}"},
		{"too few of another thing", InProgress, "1 of 2 nodes", "status: {expectedNodes: 2, availableNodes: 1}"},
		{"a rollout", InProgress, "updated", "status: {replicas: 2, readyReplicas: 2, updatedReplicas: 1}"},
		{"a partition", Current, "", "spec: {updateStrategy: {partition: 1}}, status: {replicas: 2, readyReplicas: 2, updatedReplicas: 1}"},
		{"odd shapes", InProgress, "", "metadata: 1, status: {conditions: [1, null, {type: {}}, {type: Ready, status: []}], phase: [x], ready: {}}"},
	})
	checkRows(t, "example.com/v1 Restore", []row{{"a task that runs", InProgress, "", "status: {phase: Running}"}})
	checkRows(t, "example.com/v1 ScheduledBackup", []row{{"a schedule that runs", Current, "", "status: {phase: Running}"}})
}

func TestGenericWithNothingToJudgeBy(t *testing.T) {
	g := NewWithT(t)
	exists := Verdict{Status: Current, Rule: RuleExists, Gap: NoEvidence}
	g.Expect(verdictOn(t, nil, objectOf(t, "example.com/v1", "DB", "status: {url: x}"))).To(Equal(exists))
	noSubresource := Rules{}.For(schema.GroupKind{Group: "example.com", Kind: "DB"}, false)
	g.Expect(noSubresource.Judge(t.Context(), objectOf(t, "example.com/v1", "DB", ""))).To(Equal(exists))
}
