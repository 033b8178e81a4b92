- id: cluster.x-k8s.io/MachineHealthCheck/testdata/degraded_expectedMachines.yaml
  reason: Machines that are still booting count as not healthy, and remediation is still allowed, so this is InProgress.
- id: apiextensions.k8s.io/CustomResourceDefinition/testdata/crd-v1-non-structual-degraded.yaml
  reason: Every CRD that has preserveUnknownFields from the v1beta1 API is marked NonStructuralSchema, and the API server serves it all the same.
