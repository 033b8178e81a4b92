# A StorageCluster has OpenShift's Available, Progressing and Degraded conditions beside a phase.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: ocs-operator
  annotations:
    health.fluxaddons.io/source: https://github.com/red-hat-storage/ocs-operator
spec:
  healthCheckExprs:
    - apiVersion: ocs.openshift.io/v1
      kind: StorageCluster
      failed: >-
        status.?phase.orValue('') == 'Error' ||
        status.conditions.exists(c, c.type == 'Degraded' && c.status == 'True')
      current: >-
        status.?phase.orValue('Ready') == 'Ready' &&
        status.conditions.exists(c, c.type == 'Available' && c.status == 'True') &&
        !status.conditions.exists(c, c.type == 'Progressing' && c.status == 'True')
    - apiVersion: ocs.openshift.io/v1
      kind: StorageClusterPeer
      failed: status.state == 'Failed'
      current: status.state == 'Peered'
    # NotStarted is the resting state: no expansion has been needed.
    - apiVersion: ocs.openshift.io/v1
      kind: StorageAutoScaler
      failed: status.phase in ['Failed', 'Invalid']
      current: status.phase in ['NotStarted', 'Succeeded']
