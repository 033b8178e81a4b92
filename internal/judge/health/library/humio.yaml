# Every kind reports status.state. Disabled and ScaledDown are states that the spec asks for.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: humio
  annotations:
    health.fluxaddons.io/source: https://github.com/humio/humio-operator
spec:
  healthCheckExprs:
    - apiVersion: core.humio.com/v1alpha1
      failed: status.state in ['ConfigError', 'Error', 'FailedInstall', 'PartialInstall']
      current: >-
        status.state in ['Exists', 'Running', 'Ready', 'Installed', 'Active', 'Enabled', 'Collecting', 'Exporting']
      stopped: >-
        status.state in ['Disabled', 'ScaledDown'] ? 'its state is ' + status.state : ''
