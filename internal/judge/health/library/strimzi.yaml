# The cluster operator reports an error as NotReady=True, and the topic operator as Ready=False. ReconciliationPaused
# replaces both, so a paused resource proves nothing. Ready stays True while pods roll.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: strimzi
  annotations:
    health.fluxaddons.io/source: https://github.com/strimzi/strimzi-kafka-operator
spec:
  healthCheckExprs:
    - apiVersion: kafka.strimzi.io/v1
      failed: >-
        status.conditions.exists(c, c.?reason.orValue('') != 'Creating' &&
        (c.type == 'NotReady' && c.status == 'True' || c.type == 'Ready' && c.status == 'False')) ||
        (status.?connectors.orValue([]) + [status.?connectorStatus.orValue({})]).exists(s,
        s.?connector.?state.orValue('') == 'FAILED' ||
        s.?tasks.orValue([]).exists(t, t.?state.orValue('') == 'FAILED'))
      current: >-
        status.conditions.exists(c, c.type in ['Ready', 'Unmanaged'] && c.status == 'True') &&
        !status.conditions.exists(c, c.type == 'NotReady' && c.status == 'True') &&
        (!has(status.kafkaVersion) || spec.?kafka.?version.orValue(status.kafkaVersion) == status.kafkaVersion)
      serving: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
      stopped: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        (spec.?state.orValue('') in ['paused', 'stopped'] || spec.?pause.orValue(false)) &&
        status.connectorStatus.connector.state in ['PAUSED', 'STOPPED'] ? 'the connector does not run' : ''
      unmanaged: metadata.annotations['strimzi.io/pause-reconciliation'] == 'true'
      message: >-
        status.kafkaVersion != spec.kafka.version && status.?conditions.orValue([]).exists(c, c.type == 'Ready' &&
        c.status == 'True') ?
        'waiting for Kafka ' + spec.kafka.version : ''
    # A pool has no Ready: its Kafka reports on the brokers.
    - apiVersion: kafka.strimzi.io/v1
      kind: KafkaNodePool
      failed: status.?conditions.orValue([]).exists(c, c.type == 'NotReady' && c.status == 'True')
      current: has(status.observedGeneration) && status.?replicas.orValue(0) == spec.replicas
      serving: status.replicas > 0
    # The operator skips templates. A proposal is the end of its work unless it is to approve it itself.
    - apiVersion: kafka.strimzi.io/v1
      kind: KafkaRebalance
      failed: >-
        metadata.?annotations['strimzi.io/rebalance-template'] != optional.of('true') &&
        status.conditions.exists(c, c.type == 'NotReady' && c.status == 'True')
      current: >-
        metadata.?annotations['strimzi.io/rebalance-template'] == optional.of('true') ||
        status.conditions.exists(c, c.status == 'True' && (c.type == 'Ready' || c.type == 'ProposalReady' &&
        metadata.?annotations['strimzi.io/rebalance-auto-approval'] != optional.of('true')))
    - apiVersion: core.strimzi.io/v1
      kind: StrimziPodSet
      failed: status.?conditions.orValue([]).exists(c, c.type == 'Error' && c.status in ['True', 'true'])
      current: "[status.?readyPods, status.?currentPods].all(n, n.orValue(0) == status.pods)"
      serving: 2 * status.readyPods > status.pods
