# Lifecycle objects share one set of state words. Warning is a check that failed without blocking the deployment.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: keptn
  annotations:
    health.fluxaddons.io/source: https://github.com/keptn/lifecycle-toolkit
spec:
  healthCheckExprs:
    - &keptn-app-version
      apiVersion: lifecycle.keptn.sh/v1
      kind: KeptnAppVersion
      failed: status.?status.orValue('') in ['Failed', 'Warning']
      current: status.?status.orValue('') == 'Succeeded'
    - {<<: *keptn-app-version, kind: KeptnWorkloadVersion}
    - {<<: *keptn-app-version, kind: KeptnWorkloadInstance}
    - {<<: *keptn-app-version, kind: KeptnTask}
    - apiVersion: lifecycle.keptn.sh/v1
      kind: KeptnEvaluation
      failed: status.?overallStatus.orValue('') == 'Failed'
      current: status.?overallStatus.orValue('') == 'Succeeded'
    - &keptn-app
      apiVersion: lifecycle.keptn.sh/v1
      kind: KeptnApp
      current: status.currentVersion == spec.version
    - {<<: *keptn-app, kind: KeptnWorkload}
    # Here a warning is a score within the definition's own tolerance.
    - apiVersion: metrics.keptn.sh/v1
      kind: Analysis
      failed: >-
        status.?state.orValue('') == 'Completed' && !(status.?pass.orValue(false) || status.?warning.orValue(false))
      current: >-
        (status.?pass.orValue(false) || status.?warning.orValue(false)) &&
        status.?state.orValue('Completed') == 'Completed'
    - apiVersion: metrics.keptn.sh/v1
      kind: KeptnMetric
      failed: status.?errMsg.orValue('') != ''
      current: string(status.?value.orValue('')) != '' || size(status.?intervalResults.orValue([])) > 0
      message: status.?errMsg.orValue('')
    - {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnAppContext, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnAppCreationRequest, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnEvaluationDefinition, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnEvaluationProvider, current: "true", ignoreObservedGeneration: true}
    # Only some task runtimes get a status, and it says nothing of health.
    - {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnTaskDefinition, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metrics.keptn.sh/v1, kind: AnalysisDefinition, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metrics.keptn.sh/v1, kind: AnalysisValueTemplate, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: metrics.keptn.sh/v1, kind: KeptnMetricsProvider, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: options.keptn.sh/v1alpha1, kind: KeptnConfig, current: "true", ignoreObservedGeneration: true}
