- id: apps.kruise.io/DaemonSet/testdata/no-update-strategy-partition.yaml
  reason: The spec is observed and desiredNumberScheduled, the number of nodes that should run the pod, is zero, so nothing is left to wait for.
