# A GameServerSet reports the counts of its Advanced StatefulSet. A GameServer has a state, and conditions that are
# False while its pod starts.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: openkruise-game
  annotations:
    health.fluxaddons.io/source: https://github.com/openkruise/kruise-game
spec:
  healthCheckExprs:
    - apiVersion: game.kruise.io/v1alpha1
      kind: GameServerSet
      current: >-
        (status.?updatedAvailableReplicas.orValue(status.?updatedReadyReplicas.orValue(0)) >= spec.?replicas.orValue(1) &&
        status.?updatedReadyReplicas.orValue(0) >= status.replicas &&
        status.?availableReplicas.orValue(status.replicas) >= spec.?replicas.orValue(1)) ||
        (status.replicas == spec.?replicas.orValue(1) &&
        status.?availableReplicas.orValue(0) >= spec.?replicas.orValue(1) &&
        (spec.?updateStrategy.?rollingUpdate.?paused.orValue(false) ||
        spec.?updateStrategy.?type.orValue('') == 'OnDelete' ||
        status.?updatedReplicas.orValue(0) >= spec.?replicas.orValue(1) - spec.?updateStrategy.?rollingUpdate.?partition.orValue(0)))
      serving: 2 * status.readyReplicas >= spec.?replicas.orValue(1)
      stopped: >-
        has(status.observedGeneration) && spec.replicas == 0 && status.?replicas.orValue(0) == 0 ?
        'scaled to no replicas' : ''
      message: >-
        string(status.?readyReplicas.orValue(0)) + ' ready and ' + string(status.?updatedReplicas.orValue(0)) + ' updated of ' +
        string(spec.?replicas.orValue(1)) + ' pods'
    - apiVersion: game.kruise.io/v1alpha1
      kind: GameServer
      failed: >-
        status.?currentState.orValue('') == 'Crash' ||
        (status.?currentState.orValue('') == 'Ready' &&
        (status.?conditions.orValue([]).exists(c, c.status == 'False') ||
        status.?podStatus.?conditions.orValue([]).exists(c, c.type.endsWith('Ready') && c.status == 'False')))
      current: status.?currentState.orValue('') == 'Ready'
