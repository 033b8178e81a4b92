# Confluent for Kubernetes is closed source. Its servers report status.phase; what lives inside them reports the
# condition app-ready, or only status.state in older versions.
# These rules follow published objects.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: confluent
spec:
  healthCheckExprs:
    - &server
      apiVersion: platform.confluent.io/v1beta1
      kind: Kafka
      current: >-
        status.phase == 'RUNNING' && status.?readyReplicas.orValue(0) >= status.?replicas.orValue(0) &&
        !status.?conditions.orValue([]).exists(c, c.type == 'platform.confluent.io/rolling' && c.status == 'True')
      message: >-
        status.phase == 'RUNNING' ? '' :
        'phase ' + status.phase + ', ' + string(status.?readyReplicas.orValue(0)) + ' of ' + string(status.replicas) + ' pods ready'
    - {<<: *server, kind: KRaftController}
    - {<<: *server, kind: Zookeeper}
    - {<<: *server, kind: Connect}
    - {<<: *server, kind: ControlCenter}
    - {<<: *server, kind: KafkaRestProxy}
    - {<<: *server, kind: KsqlDB}
    - {<<: *server, kind: SchemaRegistry}
    - &application
      apiVersion: platform.confluent.io/v1beta1
      kind: KafkaTopic
      failed: status.?state.orValue('') == 'ERROR' || status.?appState.orValue('') == 'Failed'
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'platform.confluent.io/app-ready' &&
        c.status == 'True') ||
        (status.?state.orValue('') == 'CREATED' &&
        !status.?conditions.orValue([]).exists(c, c.type == 'platform.confluent.io/app-ready'))
    - {<<: *application, kind: Schema}
    - {<<: *application, kind: SchemaExporter}
    - {<<: *application, kind: ClusterLink}
    - {<<: *application, kind: ConfluentRolebinding}
    - apiVersion: platform.confluent.io/v1beta1
      kind: Connector
      failed: >-
        status.?state.orValue('') == 'ERROR' || status.?appState.orValue('') == 'Failed' ||
        status.?connectorState.orValue('') == 'FAILED' || status.?failedTasksCount.orValue(0) > 0
      current: >-
        status.connectorState == 'RUNNING' &&
        (!has(status.tasksReady) || status.tasksReady.split('/')[0] == status.tasksReady.split('/')[1])
      message: >-
        status.state == 'ERROR' || status.connectorState != 'RUNNING' ? '' :
        'waiting for its tasks: status.tasksReady is ' + status.tasksReady
