# The operator counts ready members, and has conditions for upgrades.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: pravega-zookeeper
  annotations:
    health.fluxaddons.io/source: https://github.com/pravega/zookeeper-operator
spec:
  healthCheckExprs:
    - apiVersion: zookeeper.pravega.io/v1beta1
      kind: ZookeeperCluster
      failed: status.?conditions.orValue([]).exists(c, c.type == 'Error' && c.status == 'True')
      current: >-
        status.readyReplicas > 0 && status.readyReplicas >= spec.?replicas.orValue(status.replicas) &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Upgrading' && c.status == 'True')
      serving: 2 * status.readyReplicas > spec.?replicas.orValue(status.replicas)
      message: >-
        status.conditions.filter(c, c.type in ['Error', 'Upgrading'] && c.status == 'True')
        .map(c, (c.type + ' ' + c.?message.orValue('')).trim()).join('; ')
