# Features and rules have no status, and a group only lists the nodes that match.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: node-feature-discovery
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes-sigs/node-feature-discovery
spec:
  healthCheckExprs:
    - {apiVersion: nfd.k8s-sigs.io/v1alpha1, kind: NodeFeature, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: nfd.k8s-sigs.io/v1alpha1, kind: NodeFeatureGroup, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: nfd.k8s-sigs.io/v1alpha1, kind: NodeFeatureRule, current: "true", ignoreObservedGeneration: true}
