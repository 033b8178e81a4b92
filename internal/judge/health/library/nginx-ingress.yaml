# Warning means that NGINX ignores all or part of the object. A route that no VirtualServer refers to yet is only
# waiting.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: nginx-ingress
  annotations:
    health.fluxaddons.io/source: https://github.com/nginx/kubernetes-ingress
spec:
  healthCheckExprs:
    - &state
      apiVersion: k8s.nginx.org/v1
      kind: VirtualServerRoute
      inProgress: status.?reason.orValue('') == 'NoVirtualServerFound'
      failed: status.state in ['Invalid', 'Warning']
      current: status.state == 'Valid'
    - {<<: *state, kind: VirtualServer}
    - {<<: *state, kind: TransportServer}
    - {<<: *state, kind: Policy}
    - {apiVersion: k8s.nginx.org/v1, kind: GlobalConfiguration, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: appprotect.f5.com/v1beta1, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: appprotectdos.f5.com/v1beta1, current: "true", ignoreObservedGeneration: true}
