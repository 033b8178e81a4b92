- case: VirtualMachine running
  expect: Current
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {generation: 2}, status: {printableStatus: Running, conditions: [{type: Ready, status: "True"}]}}
- case: VirtualMachine with a change for its next boot
  expect: Current
  warning: after a restart
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {generation: 2}, status: {observedGeneration: 1, desiredGeneration: 2, conditions: [{type: Ready, status: "True"}, {type: RestartRequired, status: "True"}]}}
- case: VirtualMachine whose spec is not observed yet
  expect: InProgress serving
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {generation: 2}, status: {desiredGeneration: 1, conditions: [{type: Ready, status: "True"}]}}
- case: VirtualMachine stopped
  expect: InProgress
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {generation: 2}, status: {printableStatus: Stopped, conditions: [{type: Ready, status: "False"}]}}
- case: VirtualMachine paused
  expect: InProgress
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {generation: 2}, status: {printableStatus: Paused, conditions: [{type: Ready, status: "True"}, {type: Paused, status: "True"}]}}
- case: VirtualMachine crashing
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {generation: 2}, status: {printableStatus: CrashLoopBackOff}}
- case: VirtualMachine that cannot be created
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {generation: 2}, status: {conditions: [{type: Failure, status: "True"}]}}
- case: VirtualMachineInstance running
  expect: Current
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {generation: 2}, status: {phase: Running, conditions: [{type: Ready, status: "True"}, {type: LiveMigratable, status: "False"}]}}
- case: VirtualMachineInstance booting
  expect: InProgress
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {generation: 2}, status: {phase: Running, conditions: [{type: Ready, status: "False"}]}}
- case: VirtualMachineInstance shut down
  expect: InProgress
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {generation: 2}, status: {phase: Succeeded}}
- case: VirtualMachineInstance failed
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {generation: 2}, status: {phase: Failed}}
- case: VirtualMachineInstance that fits no node
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, metadata: {generation: 2}, status: {phase: Scheduling, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}]}}
- case: VirtualMachineInstanceReplicaSet ready
  expect: Current
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceReplicaSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {readyReplicas: 2}}
- case: VirtualMachineInstanceReplicaSet starting
  expect: InProgress serving
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceReplicaSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {readyReplicas: 1}}
- case: VirtualMachineInstanceReplicaSet that cannot create instances
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceReplicaSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {conditions: [{type: ReplicaFailure, status: "True"}]}}
- case: VirtualMachineInstanceMigration whose phase is Succeeded
  expect: Current
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {generation: 2}, status: {phase: Succeeded}}
- case: VirtualMachineInstanceMigration whose phase is Scheduling
  expect: InProgress
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {generation: 2}, status: {phase: Scheduling}}
- case: VirtualMachineInstanceMigration whose phase is TargetReady
  expect: InProgress
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {generation: 2}, status: {phase: TargetReady}}
- case: VirtualMachineInstanceMigration whose phase is Running
  expect: InProgress
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {generation: 2}, status: {phase: Running}}
- case: VirtualMachineInstanceMigration whose phase is Failed
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstanceMigration, metadata: {generation: 2}, status: {phase: Failed}}
- case: KubeVirt deployed
  expect: Current
  object: {apiVersion: kubevirt.io/v1, kind: KubeVirt, metadata: {generation: 2}, status: {phase: Deployed, conditions: [{type: Available, status: "True"}, {type: Progressing, status: "False"}, {type: Degraded, status: "False"}]}}
- case: KubeVirt upgrading
  expect: InProgress serving
  object: {apiVersion: kubevirt.io/v1, kind: KubeVirt, metadata: {generation: 2}, status: {phase: Deployed, conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}, {type: Degraded, status: "True"}]}}
- case: KubeVirt degraded
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: KubeVirt, metadata: {generation: 2}, status: {phase: Deployed, conditions: [{type: Available, status: "True"}, {type: Progressing, status: "False"}, {type: Degraded, status: "True"}]}}
- case: KubeVirt that cannot be applied
  expect: Failed
  object: {apiVersion: kubevirt.io/v1, kind: KubeVirt, metadata: {generation: 2}, status: {phase: Deploying, conditions: [{type: Synchronized, status: "False"}]}}
- case: VirtualMachine halted by its spec
  expect: Current stopped
  object:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    metadata: {generation: 1}
    spec: {runStrategy: Halted}
    status: {printableStatus: Stopped, desiredGeneration: 1}
- case: VirtualMachine with running set to false
  expect: Current stopped
  object:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    metadata: {generation: 1}
    spec: {running: false}
    status: {printableStatus: Stopped}
- case: VirtualMachine still stopping
  expect: InProgress
  object:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    metadata: {generation: 1}
    spec: {runStrategy: Halted}
    status: {printableStatus: Stopping}
- case: VirtualMachine asked to start
  expect: InProgress
  object:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    metadata: {generation: 1}
    spec: {runStrategy: Always}
    status: {printableStatus: Stopped}
- case: KubeVirt on its old version
  expect: InProgress serving
  object:
    apiVersion: kubevirt.io/v1
    kind: KubeVirt
    metadata: {generation: 1}
    spec: {}
    status: {phase: Deployed, observedKubeVirtVersion: v1.5.0, targetKubeVirtVersion: v1.6.0, conditions: [{type: Available, status: "True"}]}
