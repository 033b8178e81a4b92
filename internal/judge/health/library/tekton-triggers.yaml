# An EventListener copies its Deployment's conditions and folds them into Ready.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: tekton-triggers
  annotations:
    health.fluxaddons.io/source: https://github.com/tektoncd/triggers
spec:
  healthCheckExprs:
    - apiVersion: triggers.tekton.dev/v1beta1
      kind: EventListener
      failed: status.?conditions.orValue([]).exists(c, c.type == 'Progressing' && c.status == 'False')
      current: status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')
    - &cluster-interceptor
      apiVersion: triggers.tekton.dev/v1alpha1
      kind: ClusterInterceptor
      current: status.address.url != ''
    - {<<: *cluster-interceptor, kind: Interceptor}
    - {apiVersion: triggers.tekton.dev/v1beta1, kind: Trigger, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: triggers.tekton.dev/v1beta1, kind: TriggerBinding, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: triggers.tekton.dev/v1beta1, kind: ClusterTriggerBinding, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: triggers.tekton.dev/v1beta1, kind: TriggerTemplate, current: "true", ignoreObservedGeneration: true}
