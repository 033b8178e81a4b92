# A release whose chart renders a Database, and the rule that says when a Database is healthy.
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: db
spec:
  interval: 10m
  chartRef:
    kind: HelmChart
    name: db
---
apiVersion: health.fluxaddons.io/v1alpha1
kind: HelmReleaseHealth
metadata:
  name: db
spec:
  helmReleaseRef:
    name: db
  healthCheckExprs:
    - apiVersion: example.com/v1
      kind: Database
      failed: status.phase == 'Failed'
      current: status.phase == 'Running'
      message: status.lastError
