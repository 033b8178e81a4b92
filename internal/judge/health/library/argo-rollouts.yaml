# A Rollout sums itself up in status.phase; before v1.0 it has only counts and hashes. A pause in the middle of an
# update is InProgress, since the new version does not serve everyone yet.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: argo-rollouts
  annotations:
    health.fluxaddons.io/source: https://github.com/argoproj/argo-rollouts
spec:
  healthCheckExprs:
    # Old controllers put a hash in observedGeneration, which may be all digits, so only a smaller number is stale.
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
      ignoreObservedGeneration: true
      inProgress: >-
        (string(status.?observedGeneration.orValue('')).matches('^[0-9]{1,18}$') &&
        int(status.observedGeneration) < metadata.generation) ||
        (has(status.workloadObservedGeneration) && metadata.?annotations[?'rollout.argoproj.io/workload-generation']
        .orValue(string(status.workloadObservedGeneration)) != string(status.workloadObservedGeneration))
      failed: >-
        status.?phase.orValue('') == 'Degraded' ||
        status.?conditions.orValue([]).exists(c, c.type == 'InvalidSpec' ||
        c.?reason.orValue('') in ['RolloutAborted', 'ProgressDeadlineExceeded'])
      current: >-
        status.?phase.orValue('') == 'Healthy' ||
        (status.?phase.orValue('') in ['', 'Paused'] && size(status.?pauseConditions.orValue([])) == 0 &&
        status.?updatedReplicas.orValue(0) >= spec.?replicas.orValue(1) &&
        status.?availableReplicas.orValue(0) >= spec.?replicas.orValue(1) &&
        status.?replicas.orValue(0) == status.?updatedReplicas.orValue(0) &&
        status.?blueGreen.?activeSelector.orValue(status.currentPodHash) == status.currentPodHash &&
        status.?stableRS.or(status.?canary.?stableRS).or(status.?blueGreen.?activeSelector).orValue('') == status.currentPodHash)
      serving: 2 * status.availableReplicas >= spec.?replicas.orValue(1)
      stopped: >-
        spec.replicas == 0 && status.?replicas.orValue(0) == 0 && status.phase == 'Healthy' ?
        'scaled to no replicas' : ''
    # An inconclusive run is over and will never succeed.
    - &analysis-run
      apiVersion: argoproj.io/v1alpha1
      kind: AnalysisRun
      failed: status.?phase.orValue('') in ['Failed', 'Error', 'Inconclusive']
      current: status.?phase.orValue('') == 'Successful'
    - {<<: *analysis-run, kind: Experiment}
    - {apiVersion: argoproj.io/v1alpha1, kind: AnalysisTemplate, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: argoproj.io/v1alpha1, kind: ClusterAnalysisTemplate, current: "true", ignoreObservedGeneration: true}
