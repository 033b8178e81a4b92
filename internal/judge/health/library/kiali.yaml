# An Ansible operator: Running is True at all times, and its reason tells a run under way from a finished one.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: kiali
  annotations:
    health.fluxaddons.io/source: https://github.com/kiali/kiali-operator
spec:
  healthCheckExprs:
    - &kiali
      apiVersion: kiali.io/v1alpha1
      kind: Kiali
      failed: status.?conditions.orValue([]).exists(c, c.type == 'Failure' && c.status == 'True')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Running' && c.status == 'True' &&
        c.?reason.orValue('') == 'Successful')
      message: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Failure' &&
        c.status == 'True') ? '' : status.?progress.message.orValue('reconciling')
    - {<<: *kiali, kind: OSSMConsole}
