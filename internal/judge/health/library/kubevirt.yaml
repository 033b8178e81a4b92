# A machine is stopped on purpose only if its spec says so. One that was paused or shut down by other means is
# InProgress.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: kubevirt
  annotations:
    health.fluxaddons.io/source: https://github.com/kubevirt/api
spec:
  healthCheckExprs:
    # observedGeneration is the generation that the guest was started from. The controller records its own in
    # desiredGeneration.
    - apiVersion: kubevirt.io/v1
      kind: VirtualMachine
      ignoreObservedGeneration: true
      inProgress: status.?desiredGeneration.orValue(metadata.generation) < metadata.generation
      failed: >-
        status.?printableStatus.orValue('') in
        ['CrashLoopBackOff', 'ErrorUnschedulable', 'ErrImagePull', 'ImagePullBackOff', 'ErrorPvcNotFound', 'DataVolumeError'] ||
        status.?conditions.orValue([]).exists(c, c.type == 'Failure' && c.status == 'True')
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Paused' && c.status == 'True')
      stopped: >-
        status.?desiredGeneration.orValue(metadata.generation) >= metadata.generation &&
        (status.printableStatus == 'Stopped' && (spec.?runStrategy.orValue('') in ['Halted', 'Manual'] ||
        !spec.?running.orValue(true)) ||
        status.printableStatus == 'Paused' && spec.?template.?spec.?startStrategy.orValue('') == 'Paused') ?
        'the machine does not run' : ''
      serving: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Paused' && c.status == 'True')
      warning: >-
        status.conditions.exists(c, c.type == 'RestartRequired' && c.status == 'True') ?
        'a change to its spec takes effect only after a restart' : ''
    - apiVersion: kubevirt.io/v1
      kind: VirtualMachineInstance
      failed: >-
        status.?phase.orValue('') == 'Failed' ||
        status.?conditions.orValue([]).exists(c, c.type == 'PodScheduled' && c.status == 'False' &&
        c.?reason.orValue('') == 'Unschedulable')
      current: >-
        status.?phase.orValue('') == 'Running' &&
        status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True') &&
        !status.?conditions.orValue([]).exists(c, c.type == 'Paused' && c.status == 'True')
    - apiVersion: kubevirt.io/v1
      kind: VirtualMachineInstanceReplicaSet
      failed: status.?conditions.orValue([]).exists(c, c.type == 'ReplicaFailure' && c.status == 'True')
      current: status.?readyReplicas.orValue(0) >= spec.?replicas.orValue(1)
      serving: 2 * status.readyReplicas >= spec.?replicas.orValue(1)
    - apiVersion: kubevirt.io/v1
      kind: VirtualMachineInstanceMigration
      failed: status.?phase.orValue('') == 'Failed'
      current: status.?phase.orValue('') == 'Succeeded'
    # Degraded is also True during an install or upgrade.
    - apiVersion: kubevirt.io/v1
      kind: KubeVirt
      inProgress: status.?conditions.orValue([]).exists(c, c.type == 'Progressing' && c.status == 'True')
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Synchronized' && c.status == 'False') ||
        status.?conditions.orValue([]).exists(c, c.type == 'Degraded' && c.status == 'True')
      current: >-
        status.?phase.orValue('') == 'Deployed' && status.?observedKubeVirtVersion == status.?targetKubeVirtVersion &&
        status.?conditions.orValue([]).exists(c, c.type == 'Available' && c.status == 'True')
      serving: status.?conditions.orValue([]).exists(c, c.type == 'Available' && c.status == 'True')
    - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstancePreset, current: "true", ignoreObservedGeneration: true}
