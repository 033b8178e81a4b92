# Both kinds as release 0.1 stores them, with every field set. Never edit this: add a folder for a later release.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HelmReleaseHealth
metadata:
  name: everything
spec:
  helmReleaseRef: {name: db}
  healthCheckExprs:
    - apiVersion: example.com/v1
      kind: Database
      inProgress: status.phase == 'Starting'
      failed: status.phase == 'Failed'
      current: status.phase == 'Running'
      message: status.lastError
      ignoreObservedGeneration: true
  exclude:
    - apiVersion: v1
      kind: ConfigMap
      namespace: data
      name: notes
      labelSelector:
        matchLabels: {tier: optional}
        matchExpressions: [{key: stage, operator: In, values: [test]}]
  include:
    - apiVersion: v1
      kind: Pod
      namespace: data
      owned: true
      minCount: 3
      labelSelector:
        matchLabels: {app: db}
        matchExpressions: [{key: role, operator: NotIn, values: [backup]}]
    - {apiVersion: example.com/v1, kind: Schema, name: db, minCount: 1}
  gate:
    policy: Latched
    stableFor: 30s
    gracePeriod: 1m30s
    mirror: {enabled: true, name: db-gate}
  progressDeadline: 1h0m0s
  interval: 5m0s
  suspend: true
status:
  observedGeneration: 1
  lastHandledReconcileAt: "2026-12-01T10:00:00Z"
  conditions:
    - {type: Ready, status: "True", reason: Latched, message: the gate is latched open, observedGeneration: 1, lastTransitionTime: "2026-12-01T10:00:30Z"}
    - {type: Healthy, status: "False", reason: Progressing, message: Database/data/db is starting, observedGeneration: 1, lastTransitionTime: "2026-12-01T11:00:00Z"}
  release: {name: db, namespace: data, version: 3, chartVersion: 1.2.0, digest: "sha256:0f1e2d3c"}
  gate:
    healthySince: "2026-12-01T10:00:00.000001Z"
    openedAt: "2026-12-01T10:00:30.000002Z"
    progressingSince: "2026-12-01T11:00:00.000003Z"
  jobs:
    - {namespace: data, name: migrate, revision: "sha256:0f1e2d3c", status: Current, message: completed}
  summary: {total: 12, current: 11}
  kinds:
    - {apiVersion: example.com/v1, kind: Database, rule: spec, total: 2, current: 1}
  unhealthy:
    - {apiVersion: example.com/v1, kind: Database, namespace: data, name: db, status: InProgress, message: starting, since: "2026-12-01T11:00:00Z"}
---
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: everything
spec:
  healthCheckExprs:
    - apiVersion: "*.example.org/v1"
      kind: Queue
      inProgress: status.phase == 'Starting'
      failed: status.phase == 'Failed'
      current: status.phase == 'Running'
      message: status.lastError
      ignoreObservedGeneration: true
status:
  observedGeneration: 1
  conditions:
    - {type: Ready, status: "True", reason: Succeeded, message: the rules compile, observedGeneration: 1, lastTransitionTime: "2026-12-01T10:00:00Z"}
