# Programmed starts as Unknown, from a default in the CRD, and turns True once Kong has the configuration.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: kong
  annotations:
    health.fluxaddons.io/source: https://github.com/Kong/kubernetes-configuration
spec:
  healthCheckExprs:
    - &programmed
      apiVersion: configuration.konghq.com/v1
      kind: KongConsumer
      inProgress: >-
        status.conditions.exists(c, c.type == 'Programmed' &&
          c.?observedGeneration.orValue(metadata.generation) < metadata.generation)
      failed: status.conditions.exists(c, c.type == 'Programmed' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Programmed' && c.status == 'True')
    - {<<: *programmed, apiVersion: configuration.konghq.com/v1beta1, kind: KongConsumerGroup}
    - {<<: *programmed, apiVersion: configuration.konghq.com/v1alpha1, kind: KongVault}
    - {<<: *programmed, apiVersion: configuration.konghq.com/v1alpha1, kind: KongCustomEntity}
    - {<<: *programmed, apiVersion: configuration.konghq.com/v1alpha1, kind: KongService}
    - {<<: *programmed, apiVersion: configuration.konghq.com/v1alpha1, kind: KongRoute}
    - {<<: *programmed, apiVersion: configuration.konghq.com/v1alpha1, kind: KongPluginBinding}
    # The ingress controller leaves the default condition on plugins that work. A rule would wait for ever where there
    # is no status, so a fault reported here is not seen.
    - {apiVersion: configuration.konghq.com/v1, kind: KongPlugin, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: configuration.konghq.com/v1, kind: KongClusterPlugin, current: "true", ignoreObservedGeneration: true}
    # A policy has ancestors only while a routed Service uses it. A rule would wait for ever where there is no status,
    # so a fault reported here is not seen.
    - {apiVersion: configuration.konghq.com/v1beta1, kind: KongUpstreamPolicy, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: configuration.konghq.com/v1alpha1, kind: IngressClassParameters, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: configuration.konghq.com/v1, kind: KongIngress, current: "true", ignoreObservedGeneration: true}
