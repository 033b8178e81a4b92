- case: Elasticsearch, green
  expect: Current
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: Ready, health: green, availableNodes: 3, version: 9.1.0}
- case: Elasticsearch, one node with nowhere to put replicas
  expect: Current
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {nodeSets: [{name: all, count: 1}]}
    status: {phase: Ready, health: yellow, availableNodes: 1}
- case: Elasticsearch, allocating replicas
  expect: InProgress serving
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: Ready, health: yellow, availableNodes: 3}
- case: Elasticsearch, bootstrapping
  expect: InProgress
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: ApplyingChanges, health: unknown}
- case: Elasticsearch, red during a restart
  expect: InProgress
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: ApplyingChanges, health: red, availableNodes: 2}
- case: Elasticsearch, a second node set is missing
  expect: InProgress serving
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {nodeSets: [{name: hot, count: 3}, {name: warm, count: 1}]}
    status: {phase: Ready, health: green, availableNodes: 3}
- case: Elasticsearch, on the old version
  expect: InProgress serving
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: Ready, health: green, availableNodes: 3, version: 9.0.0}
- case: Elasticsearch, changes left to apply
  expect: InProgress serving
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: Ready, health: green, availableNodes: 3, conditions: [{type: ReconciliationComplete, status: "False"}]}
- case: Elasticsearch, primary shards lost
  expect: Failed
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: Ready, health: red, availableNodes: 3}
- case: Elasticsearch, invalid
  expect: Failed
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: Invalid}
- case: Elasticsearch, a node cannot shut down
  expect: Failed
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {version: 9.1.0, nodeSets: [{name: hot, count: 3}]}
    status: {phase: Stalled, health: green}
- case: Kibana, green
  expect: Current
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: Kibana, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: Kibana, first rollout
  expect: InProgress
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: red}
- case: Kibana, some pods are ready
  expect: InProgress
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: yellow}
- case: Kibana, on the old version
  expect: InProgress serving
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, version: 9.0.0}
- case: Kibana, waiting for Elasticsearch
  expect: InProgress
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, elasticsearchAssociationStatus: Pending}
- case: Kibana, a broken association
  expect: Failed
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, elasticsearchAssociationStatus: Failed}
- case: Kibana, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 1}
- case: ApmServer, green
  expect: Current
  object:
    apiVersion: apm.k8s.elastic.co/v1
    kind: ApmServer
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: ApmServer, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: apm.k8s.elastic.co/v1
    kind: ApmServer
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: EnterpriseSearch, green
  expect: Current
  object:
    apiVersion: enterprisesearch.k8s.elastic.co/v1
    kind: EnterpriseSearch
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: EnterpriseSearch, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: enterprisesearch.k8s.elastic.co/v1
    kind: EnterpriseSearch
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: ElasticMapsServer, green
  expect: Current
  object:
    apiVersion: maps.k8s.elastic.co/v1alpha1
    kind: ElasticMapsServer
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: ElasticMapsServer, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: maps.k8s.elastic.co/v1alpha1
    kind: ElasticMapsServer
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: PackageRegistry, green
  expect: Current
  object:
    apiVersion: packageregistry.k8s.elastic.co/v1alpha1
    kind: PackageRegistry
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: PackageRegistry, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: packageregistry.k8s.elastic.co/v1alpha1
    kind: PackageRegistry
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: Agent, green
  expect: Current
  object:
    apiVersion: agent.k8s.elastic.co/v1alpha1
    kind: Agent
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: Agent, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: agent.k8s.elastic.co/v1alpha1
    kind: Agent
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: Beat, green
  expect: Current
  object:
    apiVersion: beat.k8s.elastic.co/v1beta1
    kind: Beat
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: Beat, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: beat.k8s.elastic.co/v1beta1
    kind: Beat
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: Logstash, green
  expect: Current
  object:
    apiVersion: logstash.k8s.elastic.co/v1alpha1
    kind: Logstash
    metadata: {generation: 1}
    spec: {version: 9.1.0}
    status: {health: green, availableNodes: 1, version: 9.1.0}
- case: Logstash, no pod is ready after a change
  expect: InProgress
  object:
    apiVersion: logstash.k8s.elastic.co/v1alpha1
    kind: Logstash
    metadata: {generation: 2}
    spec: {version: 9.1.0}
    status: {health: red}
- case: StackConfigPolicy, Ready
  expect: Current
  object:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: {generation: 1}
    status: {phase: Ready}
- case: StackConfigPolicy, ApplyingChanges
  expect: InProgress
  object:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: {generation: 1}
    status: {phase: ApplyingChanges}
- case: StackConfigPolicy, Unknown
  expect: InProgress
  object:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: {generation: 1}
    status: {phase: Unknown}
- case: StackConfigPolicy, Invalid
  expect: Failed
  object:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: {generation: 1}
    status: {phase: Invalid}
- case: StackConfigPolicy, Error
  expect: Failed
  object:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: {generation: 1}
    status: {phase: Error}
- case: StackConfigPolicy, Conflict
  expect: Failed
  object:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: {generation: 1}
    status: {phase: Conflict}
- case: StackConfigPolicy, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: {generation: 1}
- case: AutoOpsAgentPolicy, Ready
  expect: Current
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    metadata: {generation: 1}
    status: {phase: Ready}
- case: AutoOpsAgentPolicy, NoMonitoredResources
  expect: Current
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    metadata: {generation: 1}
    status: {phase: NoMonitoredResources}
- case: AutoOpsAgentPolicy, ApplyingChanges
  expect: InProgress
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    metadata: {generation: 1}
    status: {phase: ApplyingChanges}
- case: AutoOpsAgentPolicy, AutoOpsAgentsNotReady
  expect: InProgress
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    metadata: {generation: 1}
    status: {phase: AutoOpsAgentsNotReady}
- case: AutoOpsAgentPolicy, Invalid
  expect: Failed
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    metadata: {generation: 1}
    status: {phase: Invalid}
- case: AutoOpsAgentPolicy, Error
  expect: Failed
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    metadata: {generation: 1}
    status: {phase: Error}
- case: AutoOpsAgentPolicy, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    metadata: {generation: 1}
- case: ElasticsearchAutoscaler, at its limit
  expect: Current
  object:
    apiVersion: autoscaling.k8s.elastic.co/v1alpha1
    kind: ElasticsearchAutoscaler
    metadata: {generation: 1}
    status: {conditions: [{type: Active, status: "True"}, {type: Healthy, status: "True"}, {type: Limited, status: "True"}]}
- case: ElasticsearchAutoscaler, unhealthy
  expect: Failed
  object:
    apiVersion: autoscaling.k8s.elastic.co/v1alpha1
    kind: ElasticsearchAutoscaler
    metadata: {generation: 1}
    status: {conditions: [{type: Active, status: "True"}, {type: Healthy, status: "False"}]}
- case: ElasticsearchAutoscaler, not yet seen by the operator
  expect: InProgress
  object:
    apiVersion: autoscaling.k8s.elastic.co/v1alpha1
    kind: ElasticsearchAutoscaler
    metadata: {generation: 1}
- case: Kibana with one of two pods restarting
  expect: InProgress serving
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {generation: 3}
    spec: {count: 2}
    status: {observedGeneration: 3, health: red, availableNodes: 1}
- case: Elasticsearch red while it applies changes
  expect: InProgress
  object:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: {generation: 1}
    spec: {nodeSets: [{count: 3}]}
    status: {phase: ApplyingChanges, health: red, availableNodes: 2}
- case: Kibana that is not managed
  expect: InProgress serving
  object:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: {annotations: {eck.k8s.elastic.co/managed: "false"}}
    spec: {}
    status: {health: green}
