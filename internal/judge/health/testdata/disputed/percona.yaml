- id: pxc.percona.com/PerconaXtraDBCluster/testdata/stopping.yaml
  reason: The operator reports stopping while it pauses a cluster on request, which is normal work.
