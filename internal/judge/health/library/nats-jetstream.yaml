# The controller advances observedGeneration only on success, so a failure is read whatever the generation.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: nats-jetstream
  annotations:
    health.fluxaddons.io/source: https://github.com/nats-io/nack
spec:
  healthCheckExprs:
    - &stream
      apiVersion: jetstream.nats.io/v1beta2
      kind: Stream
      ignoreObservedGeneration: true
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False' &&
        c.?reason.orValue('') == 'Errored')
      current: >-
        status.observedGeneration >= metadata.generation &&
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
      message: >-
        status.?observedGeneration.orValue(metadata.generation) < metadata.generation &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False') ?
        'generation ' + string(metadata.generation) + ' is not applied yet' :
        ''
    - {<<: *stream, kind: Consumer}
    - {<<: *stream, kind: KeyValue}
    - {<<: *stream, kind: ObjectStore}
