- id: beat.k8s.elastic.co/Beat/testdata/ready_green.yaml
  reason: status.version is the lowest version running, and it is behind spec.version, so the upgrade has not finished.
