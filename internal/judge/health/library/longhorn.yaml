# A detached volume is ready to be attached, and a degraded one serves while it rebuilds a replica.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: longhorn
  annotations:
    health.fluxaddons.io/source: https://github.com/longhorn/longhorn-manager
spec:
  healthCheckExprs:
    # A volume detaches and attaches whenever its pod moves.
    - apiVersion: longhorn.io/v1beta2
      kind: Volume
      failed: status.?robustness.orValue('') == 'faulted'
      current: >-
        (!status.?restoreRequired.orValue(false) || status.?isStandby.orValue(false)) &&
        (status.state == 'attached' || (status.state == 'detached' &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Scheduled' && c.status == 'False')))
      serving: status.state in ['attaching', 'detaching'] && !status.?restoreRequired.orValue(false)
      message: >-
        status.?restoreRequired.orValue(false) && status.robustness != 'faulted' ? 'waiting for its restore to end' :
        status.state == 'detached' && status.robustness != 'faulted' ? 'waiting for its replicas to be scheduled' :
        status.state + ', robustness ' + status.robustness
      warning: >-
        status.?robustness.orValue('') == 'degraded' ? 'the volume is degraded: it has fewer healthy replicas than its spec asks for' :
        status.conditions.exists(c, c.type == 'TooManySnapshots' && c.status == 'True') ?
        'the volume has too many snapshots' : ''
    # The default target exists, without a URL, where nobody takes backups.
    - apiVersion: longhorn.io/v1beta2
      kind: BackupTarget
      failed: >-
        spec.?backupTargetURL.orValue('') != '' &&
        statusOrEmpty.?conditions.orValue([]).exists(c, c.type == 'Unavailable' && c.status == 'True')
      current: statusOrEmpty.?available.orValue(false) || spec.?backupTargetURL.orValue('') == ''
    - {apiVersion: longhorn.io/v1beta2, kind: RecurringJob, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: longhorn.io/v1beta2, kind: Setting, current: "true", ignoreObservedGeneration: true}
