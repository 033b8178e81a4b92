// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package standin

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	"helm.sh/helm/v4/pkg/release/common"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// history describes the newest record, which the action made, and those back to the last one that was deployed.
func history(records []*releasev1.Release, before helmv2.Snapshots, action helmv2.ReleaseAction) helmv2.Snapshots {
	actions := map[int]helmv2.ReleaseAction{}
	for _, snapshot := range before {
		actions[snapshot.Version] = snapshot.Action
	}
	actions[records[0].Version] = action

	var snapshots helmv2.Snapshots
	for i, record := range records {
		snapshots = append(snapshots, &helmv2.Snapshot{
			APIVersion:    "v2",
			Action:        actions[record.Version],
			Digest:        digest(map[string]any{"record": record}),
			Name:          record.Name,
			Namespace:     record.Namespace,
			Version:       record.Version,
			Status:        record.Info.Status.String(),
			ChartName:     record.Chart.Name(),
			ChartVersion:  record.Chart.Metadata.Version,
			AppVersion:    record.Chart.AppVersion(),
			ConfigDigest:  digest(record.Config),
			FirstDeployed: metav1.NewTime(record.Info.FirstDeployed),
			LastDeployed:  metav1.NewTime(record.Info.LastDeployed),
		})
		if i > 0 && wasDeployed(record) {
			break
		}
	}
	return snapshots
}

func wasDeployed(record *releasev1.Release) bool {
	return record.Info.Status == common.StatusDeployed || record.Info.Status == common.StatusSuperseded
}

func describe(record *releasev1.Release) string {
	return fmt.Sprintf("%s/%s.v%d with chart %s@%s",
		record.Namespace, record.Name, record.Version, record.Chart.Name(), record.Chart.Metadata.Version)
}

// digest has the form of Flux's digests, not their value, which no reader may depend on.
func digest(content map[string]any) string {
	var encoded []byte
	if len(content) > 0 {
		// Values and records were decoded from JSON, so they encode.
		encoded, _ = json.Marshal(content)
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(encoded))
}
