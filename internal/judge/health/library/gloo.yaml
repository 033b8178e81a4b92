# Gloo reports a state per controller namespace, or one flat state in older releases. The state is a word or its
# protobuf number: 0 Pending, 1 Accepted, 2 Rejected, 3 Warning. Warning means that part of the configuration is
# invalid.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: gloo
  annotations:
    health.fluxaddons.io/source: https://github.com/solo-io/gloo
spec:
  healthCheckExprs:
    - &state
      apiVersion: gateway.solo.io/v1
      failed: >-
        (has(status.statuses) ? status.statuses.map(n, status.statuses[n]) : [status])
          .exists(s, string(s.?state.orValue(0)) in ['Rejected', '2', 'Warning', '3'])
      current: >-
        (!has(status.statuses) || size(status.statuses) > 0) &&
        (has(status.statuses) ? status.statuses.map(n, status.statuses[n]) : [status])
          .all(s, string(s.?state.orValue(0)) in ['Accepted', '1'])
      message: >-
        (has(status.statuses) ? status.statuses.map(n, status.statuses[n]) : [status])
          .map(s, s.?reason.orValue('state ' + string(s.?state.orValue('Pending')))).join('; ')
    - {<<: *state, apiVersion: gloo.solo.io/v1}
    - {<<: *state, apiVersion: enterprise.gloo.solo.io/v1, kind: AuthConfig}
    # A working installation leaves Settings without a status.
    - apiVersion: gloo.solo.io/v1
      kind: Settings
      failed: >-
        (has(statusOrEmpty.statuses) ? statusOrEmpty.statuses.map(n, statusOrEmpty.statuses[n]) : [statusOrEmpty])
          .exists(s, string(s.?state.orValue(0)) in ['Rejected', '2', 'Warning', '3'])
      current: >-
        size(statusOrEmpty) == 0 ||
        (has(statusOrEmpty.statuses) ? statusOrEmpty.statuses.map(n, statusOrEmpty.statuses[n]) : [statusOrEmpty])
          .all(s, string(s.?state.orValue(0)) in ['Accepted', '1'])
      message: >-
        (has(statusOrEmpty.statuses) ? statusOrEmpty.statuses.map(n, statusOrEmpty.statuses[n]) : [statusOrEmpty])
          .map(s, s.?reason.orValue('state ' + string(s.?state.orValue('Pending')))).join('; ')
    - {apiVersion: gateway.gloo.solo.io/v1alpha1, kind: GatewayParameters, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: gateway.gloo.solo.io/v1alpha1, kind: DirectResponse, current: "true", ignoreObservedGeneration: true}
