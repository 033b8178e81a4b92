# A workload runs without a recommendation, and one with no pods never gets one. It is enough that the recommender has
# looked.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: vertical-pod-autoscaler
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes/autoscaler
spec:
  healthCheckExprs:
    - apiVersion: autoscaling.k8s.io/v1
      kind: VerticalPodAutoscaler
      failed: status.?conditions.orValue([]).exists(c, c.type == 'ConfigUnsupported' && c.status == 'True')
      current: status.?conditions.orValue([]).exists(c, c.type in ['RecommendationProvided', 'NoPodsMatched'])
    - {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscalerCheckpoint, current: "true", ignoreObservedGeneration: true}
