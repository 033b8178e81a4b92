# Elastic Cloud on Kubernetes reports a colour in status.health. status.version is the oldest version still running.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: elastic
  annotations:
    health.fluxaddons.io/source: https://github.com/elastic/cloud-on-k8s
spec:
  healthCheckExprs:
    # A single node can never place a replica shard, so yellow is its healthy colour. CEL has no sum: five node sets
    # are counted, and ReconciliationComplete covers any more.
    - apiVersion: elasticsearch.k8s.elastic.co/v1
      kind: Elasticsearch
      failed: >-
        status.?phase.orValue('') in ['Invalid', 'Stalled'] || (status.phase == 'Ready' && status.health == 'red')
      current: >-
        status.phase == 'Ready' &&
        (status.health == 'green' || (status.health == 'yellow' && size(spec.nodeSets) == 1 &&
        spec.nodeSets[0].count == 1)) &&
        (!has(status.version) || status.version == spec.?version.orValue(status.version)) &&
        !status.?conditions.orValue([]).exists(c, c.type == 'ReconciliationComplete' && c.status == 'False') &&
        status.availableNodes >=
        spec.?nodeSets[?0].count.orValue(0) + spec.?nodeSets[?1].count.orValue(0) + spec.?nodeSets[?2].count.orValue(0) +
        spec.?nodeSets[?3].count.orValue(0) + spec.?nodeSets[?4].count.orValue(0)
      serving: status.health in ['green', 'yellow'] && status.availableNodes > 0
      unmanaged: metadata.annotations['eck.k8s.elastic.co/managed'] == 'false'
      message: >-
        status.?phase.orValue('') == 'Ready' && status.?health.orValue('') == 'green' ? '' :
        (status.?phase.orValue('') == 'Ready' ? '' : 'phase ' + status.?phase.orValue('unknown') + ', ') +
        'health ' + status.?health.orValue('unknown') + ', ' + string(status.?availableNodes.orValue(0)) + ' nodes available'
    # Red means that too few pods are ready, which is also how a rollout starts.
    - &pods
      apiVersion: kibana.k8s.elastic.co/v1
      kind: Kibana
      failed: status.?elasticsearchAssociationStatus.orValue('') == 'Failed'
      current: >-
        status.health == 'green' && status.?elasticsearchAssociationStatus.orValue('') != 'Pending' &&
        (!has(status.version) || status.version == spec.?version.orValue(status.version))
      serving: >-
        status.?elasticsearchAssociationStatus.orValue('') != 'Pending' && (status.health == 'green' ||
        status.availableNodes > 0 && 2 * status.availableNodes >= status.?expectedNodes.or(spec.?count).value())
      unmanaged: metadata.annotations['eck.k8s.elastic.co/managed'] == 'false'
    - {<<: *pods, apiVersion: apm.k8s.elastic.co/v1, kind: ApmServer}
    - {<<: *pods, apiVersion: enterprisesearch.k8s.elastic.co/v1, kind: EnterpriseSearch}
    - {<<: *pods, apiVersion: maps.k8s.elastic.co/v1alpha1, kind: ElasticMapsServer}
    - {<<: *pods, apiVersion: packageregistry.k8s.elastic.co/v1alpha1, kind: PackageRegistry}
    - {<<: *pods, apiVersion: agent.k8s.elastic.co/v1alpha1, kind: Agent}
    - {<<: *pods, apiVersion: beat.k8s.elastic.co/v1beta1, kind: Beat}
    - {<<: *pods, apiVersion: logstash.k8s.elastic.co/v1alpha1, kind: Logstash}
    - apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
      kind: StackConfigPolicy
      failed: status.phase in ['Invalid', 'Error', 'Conflict']
      current: status.phase == 'Ready'
    - apiVersion: autoops.k8s.elastic.co/v1alpha1
      kind: AutoOpsAgentPolicy
      failed: status.phase in ['Invalid', 'Error']
      current: status.phase in ['Ready', 'NoMonitoredResources']
    - apiVersion: autoscaling.k8s.elastic.co/v1alpha1
      kind: ElasticsearchAutoscaler
      failed: status.?conditions.orValue([]).exists(c, c.type == 'Healthy' && c.status == 'False')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Healthy' && c.status == 'True') &&
        status.?conditions.orValue([]).exists(c, c.type == 'Active' && c.status == 'True')
