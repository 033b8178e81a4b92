- case: SolrCloud, ready
  expect: Current
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
    metadata: {generation: 1}
    spec: {replicas: 2}
    status: {replicas: 2, readyReplicas: 2, upToDateNodes: 2}
- case: SolrCloud, scaled to zero
  expect: Current stopped
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
    metadata: {generation: 1}
    spec: {replicas: 0}
    status: {replicas: 0, readyReplicas: 0, upToDateNodes: 0}
- case: SolrCloud, starting
  expect: InProgress serving
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
    metadata: {generation: 1}
    spec: {replicas: 2}
    status: {replicas: 2, readyReplicas: 1, upToDateNodes: 2}
- case: SolrCloud, updating
  expect: InProgress serving
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
    metadata: {generation: 1}
    spec: {replicas: 2}
    status: {replicas: 2, readyReplicas: 2, upToDateNodes: 1}
- case: SolrCloud, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
    metadata: {generation: 1}
- case: SolrPrometheusExporter, ready
  expect: Current
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrPrometheusExporter
    metadata: {generation: 1}
    status: {ready: true}
- case: SolrPrometheusExporter, starting
  expect: InProgress
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrPrometheusExporter
    metadata: {generation: 1}
    status: {ready: false}
- case: SolrBackup, done
  expect: Current
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrBackup
    metadata: {generation: 1}
    status: {finished: true, successful: true}
- case: SolrBackup, a recurring backup between or during runs
  expect: Current
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrBackup
    metadata: {generation: 1}
    spec: {recurrence: {schedule: "@daily"}}
    status: {solrVersion: "9.8"}
- case: SolrBackup, running
  expect: InProgress
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrBackup
    metadata: {generation: 1}
    spec: {solrCloud: search}
    status: {solrVersion: "9.8"}
- case: SolrBackup, failed
  expect: Failed
  object:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrBackup
    metadata: {generation: 1}
    status: {finished: true, successful: false}
