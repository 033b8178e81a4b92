# A binding records its generation after a successful reconciliation, and has a condition only on failure.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: aws-load-balancer-controller
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes-sigs/aws-load-balancer-controller
spec:
  healthCheckExprs:
    - apiVersion: elbv2.k8s.aws/v1beta1
      kind: TargetGroupBinding
      failed: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'False')
      current: has(status.observedGeneration)
    - apiVersion: gateway.k8s.aws/v1
      kind: ListenerRuleConfiguration
      failed: >-
        !status.accepted
      current: status.accepted
    - {apiVersion: elbv2.k8s.aws/v1beta1, kind: ALBTargetControlConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: elbv2.k8s.aws/v1beta1, kind: IngressClassParams, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: gateway.k8s.aws/v1, kind: LoadBalancerConfiguration, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: gateway.k8s.aws/v1, kind: TargetGroupConfiguration, current: "true", ignoreObservedGeneration: true}
