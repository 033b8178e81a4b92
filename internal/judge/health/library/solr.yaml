# The Solr operator reports counts and booleans, and no conditions.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: solr
  annotations:
    health.fluxaddons.io/source: https://github.com/apache/solr-operator
spec:
  healthCheckExprs:
    - apiVersion: solr.apache.org/v1beta1
      kind: SolrCloud
      current: >-
        status.readyReplicas >= spec.?replicas.orValue(status.replicas) &&
        status.?upToDateNodes.orValue(status.readyReplicas) >= spec.?replicas.orValue(status.replicas)
      serving: status.readyReplicas > 0 && 2 * status.readyReplicas >= spec.?replicas.orValue(status.replicas)
      stopped: >-
        spec.replicas == 0 && status.replicas == 0 ? 'scaled to no replicas' : ''
      message: >-
        string(status.readyReplicas) + ' nodes ready and ' + string(status.upToDateNodes) + ' up to date, of ' +
        string(spec.?replicas.orValue(status.replicas))
    - apiVersion: solr.apache.org/v1beta1
      kind: SolrPrometheusExporter
      current: status.ready
    - apiVersion: solr.apache.org/v1beta1
      kind: SolrBackup
      failed: status.?finished.orValue(false) && !status.?successful.orValue(true)
      current: status.?successful.orValue(false) || has(spec.recurrence)
      message: >-
        status.?finished.orValue(false) ? (status.successful ? '' : 'the backup failed') : 'not finished'
