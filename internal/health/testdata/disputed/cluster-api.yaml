- id: cluster.x-k8s.io/MachineHealthCheck/testdata/degraded_expectedMachines.yaml
  reason: Machines that are still booting count as not healthy, and remediation is still allowed, so this is InProgress.
