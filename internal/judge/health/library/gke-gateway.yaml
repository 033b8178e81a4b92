# The older policies of GKE Gateway report Attached; the newer ones and the extensions report per ancestor.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: gke-gateway
  annotations:
    health.fluxaddons.io/source: https://github.com/GoogleCloudPlatform/gke-gateway-api
spec:
  healthCheckExprs:
    - &attached
      apiVersion: networking.gke.io/v1
      kind: HealthCheckPolicy
      inProgress: >-
        status.conditions.exists(c, c.type == 'Attached' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Attached' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Attached' && c.status == 'True')
    - {<<: *attached, kind: GCPBackendPolicy}
    - {<<: *attached, kind: GCPGatewayPolicy}
    - &extension
      apiVersion: networking.gke.io/v1
      kind: GCPRoutingExtension
      inProgress: >-
        status.ancestors.exists(a, a.?conditions.orValue([]).exists(c, c.type == 'Accepted' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation))
      failed: >-
        status.ancestors.exists(a,
          a.?conditions.orValue([]).exists(c, c.type in ['Accepted', 'ResolvedRefs'] && c.status == 'False'))
      current: >-
        size(status.ancestors) > 0 && status.ancestors.all(a,
          a.?conditions.orValue([]).exists(c, c.type == 'Accepted' && c.status == 'True'))
      message: >-
        status.ancestors.map(a, a.?conditions.orValue([])
          .filter(c, c.type in ['Accepted', 'ResolvedRefs'] && c.status != 'True')
          .map(c, c.?message.orValue(c.type + ' is ' + c.status)).join('; ')).filter(m, m != '').join('; ')
    - {<<: *extension, kind: GCPTrafficExtension}
