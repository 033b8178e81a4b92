// Copyright 2026 The helm-health-controller Authors
// SPDX-License-Identifier: Apache-2.0

package health

import (
	"strings"
	"testing"
)

func TestRareKinds(t *testing.T) {
	for typeName, rows := range map[string][]row{
		"v1 Node": {
			{"ready", Current, "", statusOf("Ready=True DiskPressure=False")},
			{"silent", InProgress, "", statusOf("Ready=Unknown/NodeStatusUnknown")},
			{"no network", InProgress, "NetworkUnavailable", statusOf("Ready=True NetworkUnavailable=True")},
		},
		"certificates.k8s.io/v1 CertificateSigningRequest": {
			{"new", InProgress, "not approved", ""},
			{"approved", InProgress, "not issued", statusOf("Approved=True")},
			{"issued", Current, "", "status: {certificate: eA==, " + conditionsOf("Approved=True") + "}"},
			{"denied", Failed, "", statusOf("Denied=True")},
			{"failed", Failed, "", statusOf("Approved=True Failed=True")},
		},
		"certificates.k8s.io/v1beta1 PodCertificateRequest":  {{"new", InProgress, "Issued", ""}, {"issued", Current, "", statusOf("Issued=True")}},
		"networking.k8s.io/v1 ServiceCIDR":                   {{"going", InProgress, "", statusOf("Ready=False/Terminating")}},
		"storagemigration.k8s.io/v1 StorageVersionMigration": {{"running", InProgress, "", statusOf("Running=True")}},
		"resource.k8s.io/v1alpha3 ResourcePoolStatusRequest": {{"failed", Failed, "", statusOf("Failed=True")}},
		"lifecycle.k8s.io/v1alpha1 EvictionRequest":          {{"done", Current, "", statusOf("TargetEvicted=True")}},
		"scheduling.k8s.io/v1beta1 PodGroup":                 {{"new", Current, "", ""}, {"stuck", InProgress, "", statusOf("PodGroupInitiallyScheduled=False")}},
		"flowcontrol.apiserver.k8s.io/v1 FlowSchema":         {{"found", Current, "", statusOf("Dangling=False")}, {"dangling", Failed, "", statusOf("Dangling=True")}},
		"storage.k8s.io/v1 VolumeAttachment": {
			{"attached", Current, "", "status: {attached: true}"},
			{"new", InProgress, "", "status: {attached: false}"},
			{"refused", Failed, "busy", "status: {attached: false, attachError: {message: busy}}"},
		},
		"resource.k8s.io/v1 ResourceClaim": {
			{"unused", Current, "", "status: {}"},
			{"a device that is not ready", InProgress, "gpu-0", "status: {devices: [{device: gpu-0, " + conditionsOf("Ready=False") + "}]}"},
		},
		"v1 Service": {{"refused ports", Failed, "", "spec: {type: LoadBalancer}, " + statusOf("LoadBalancerPortsError=True")}},
		"v1 PersistentVolumeClaim": {
			{"too large", Failed, "resized", "status: {phase: Bound, allocatedResourceStatuses: {storage: ControllerResizeInfeasible}}"},
			{"resized at the next start", Current, "", "status: {phase: Bound, allocatedResourceStatuses: {storage: NodeResizePending}}"},
			{"a wrong class of attributes", Failed, "", "status: {phase: Bound, modifyVolumeStatus: {status: Infeasible}}"},
		},
		"apiextensions.k8s.io/v1 CustomResourceDefinition": {
			{"from the v1beta1 API", Current, "", statusOf("NamesAccepted=True NonStructuralSchema=True/Violations Established=True")},
		},
	} {
		checkRows(t, typeName, rows)
	}
}

func TestCustomGroupsWithNativeNames(t *testing.T) {
	for group := range strings.FieldsSeq("autoscaling.k8s.io apps.k8s.io batch.k8s.io policy.k8s.io extensions.k8s.io storage") {
		checkRows(t, group+"/v1 Thing", []row{{group, Failed, "", "status: {phase: Failed}"}})
	}
}
