# Version 2 of the controller reports Accepted, version 1 ResourcesAvailable.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: apisix
  annotations:
    health.fluxaddons.io/source: https://github.com/apache/apisix-ingress-controller
spec:
  healthCheckExprs:
    - &accepted
      apiVersion: apisix.apache.org/v2
      kind: ApisixRoute
      inProgress: >-
        status.conditions.exists(c, c.type in ['Accepted', 'ResourcesAvailable'] &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type in ['Accepted', 'ResourcesAvailable'] && c.status == 'False')
      current: status.conditions.exists(c, c.type in ['Accepted', 'ResourcesAvailable'] && c.status == 'True')
    - {<<: *accepted, kind: ApisixConsumer}
    - {<<: *accepted, kind: ApisixGlobalRule}
    - {<<: *accepted, kind: ApisixTls}
    # These may have no status until a route uses them.
    - &referenced
      apiVersion: apisix.apache.org/v2
      kind: ApisixUpstream
      inProgress: >-
        statusOrEmpty.?conditions.orValue([]).exists(c, c.type in ['Accepted', 'ResourcesAvailable'] &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: >-
        statusOrEmpty.?conditions.orValue([]).exists(c, c.type in ['Accepted', 'ResourcesAvailable'] && c.status == 'False')
      current: >-
        !statusOrEmpty.?conditions.orValue([]).exists(c, c.type in ['Accepted', 'ResourcesAvailable'] && c.status != 'True')
    - {<<: *referenced, kind: ApisixPluginConfig}
    - &policy
      apiVersion: apisix.apache.org/v1alpha1
      kind: BackendTrafficPolicy
      inProgress: >-
        status.ancestors.exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        status.ancestors.exists(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'False'))
      current: >-
        size(status.ancestors) > 0 && status.ancestors.all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        status.ancestors.map(a, a.?conditions.orValue([])
          .filter(c, c.type == 'Accepted' && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - {<<: *policy, kind: HTTPRoutePolicy}
    - {<<: *policy, kind: L4RoutePolicy}
    - {apiVersion: apisix.apache.org/v1alpha1, kind: GatewayProxy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: apisix.apache.org/v1alpha1, kind: PluginConfig, current: "true", ignoreObservedGeneration: true}
