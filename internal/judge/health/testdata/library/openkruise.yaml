- case: CloneSet rolled out
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 2, updatedReadyReplicas: 2}}
- case: CloneSet scaled to zero
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 0}, status: {replicas: 0}}
- case: CloneSet rolling
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 2, updatedReadyReplicas: 1}}
- case: CloneSet with an old pod left
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 3, availableReplicas: 3, updatedReadyReplicas: 2}}
- case: CloneSet within minReadySeconds
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 0, updatedReadyReplicas: 2}}
- case: CloneSet at its partition
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {partition: 50%}}, status: {replicas: 2, availableReplicas: 2, updatedReadyReplicas: 1, expectedUpdatedReplicas: 1}}
- case: CloneSet short of its partition
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {partition: 1}}, status: {replicas: 2, availableReplicas: 2, updatedReadyReplicas: 0, expectedUpdatedReplicas: 1}}
- case: CloneSet paused and serving
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {paused: true}}, status: {replicas: 2, availableReplicas: 2}}
- case: CloneSet that cannot create pods
  expect: Failed
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 0, conditions: [{type: FailedScale, status: "True"}]}}
- case: StatefulSet rolled out
  expect: Current
  object: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 2, updatedReplicas: 2, updatedReadyReplicas: 2}}
- case: StatefulSet rolling
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 2, updatedReplicas: 1, updatedReadyReplicas: 1}}
- case: StatefulSet starting
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, availableReplicas: 1, updatedReplicas: 2, updatedReadyReplicas: 1}}
- case: StatefulSet at its partition
  expect: Current
  object: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {rollingUpdate: {partition: 1}}}, status: {replicas: 2, availableReplicas: 2, updatedReplicas: 1}}
- case: StatefulSet updated on delete
  expect: Current
  object: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {type: OnDelete}}, status: {replicas: 2, availableReplicas: 2}}
- case: StatefulSet that cannot create pods
  expect: Failed
  object: {apiVersion: apps.kruise.io/v1beta1, kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 0, conditions: [{type: FailedCreatePod, status: "True"}]}}
- case: DaemonSet rolled out
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: DaemonSet, metadata: {generation: 2}, spec: {}, status: {observedGeneration: 2, desiredNumberScheduled: 3, numberAvailable: 3, updatedNumberScheduled: 3}}
- case: DaemonSet that matches no node
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: DaemonSet, metadata: {generation: 2}, spec: {}, status: {observedGeneration: 2, desiredNumberScheduled: 0, numberAvailable: 0, updatedNumberScheduled: 0}}
- case: DaemonSet starting
  expect: InProgress serving
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: DaemonSet, metadata: {generation: 2}, spec: {}, status: {observedGeneration: 2, desiredNumberScheduled: 3, numberAvailable: 2, updatedNumberScheduled: 3}}
- case: DaemonSet rolling
  expect: InProgress serving
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: DaemonSet, metadata: {generation: 2}, spec: {}, status: {observedGeneration: 2, desiredNumberScheduled: 3, numberAvailable: 3, updatedNumberScheduled: 2}}
- case: DaemonSet at its partition
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: DaemonSet, metadata: {generation: 2}, spec: {updateStrategy: {rollingUpdate: {partition: 1}}}, status: {observedGeneration: 2, desiredNumberScheduled: 3, numberAvailable: 3, updatedNumberScheduled: 2}}
- case: DaemonSet at a partition in percent
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: DaemonSet, metadata: {generation: 2}, spec: {updateStrategy: {rollingUpdate: {partition: 50%}}}, status: {observedGeneration: 2, desiredNumberScheduled: 3, numberAvailable: 3, updatedNumberScheduled: 1}}
- case: BroadcastJob completed
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, metadata: {generation: 2}, spec: {}, status: {phase: completed, succeeded: 2}}
- case: BroadcastJob running
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, metadata: {generation: 2}, spec: {}, status: {phase: running, desired: 2, succeeded: 1}}
- case: BroadcastJob failed
  expect: Failed
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, metadata: {generation: 2}, spec: {}, status: {phase: failed}}
- case: BroadcastJob that carried on past a failed pod
  expect: Failed
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, metadata: {generation: 2}, spec: {}, status: {phase: completed, succeeded: 1, failed: 1}}
- case: BroadcastJob that never completes and has run everywhere
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: BroadcastJob, metadata: {generation: 2}, spec: {completionPolicy: {type: Never}}, status: {phase: running, desired: 2, succeeded: 2}}
- case: AdvancedCronJob waiting for its first run
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: AdvancedCronJob, metadata: {generation: 2}, status: {type: Job}}
- case: AdvancedCronJob with a run under way
  expect: InProgress serving
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: AdvancedCronJob, metadata: {generation: 2}, status: {type: Job, active: [{name: run}]}}
- case: AdvancedCronJob not seen yet
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: AdvancedCronJob, metadata: {generation: 2}, status: {}}
- case: SidecarSet whose pods are ready
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, metadata: {generation: 2}, status: {observedGeneration: 2, matchedPods: 2, readyPods: 2}}
- case: SidecarSet with a pod that is not ready
  expect: InProgress serving
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: SidecarSet, metadata: {generation: 2}, status: {observedGeneration: 2, matchedPods: 2, readyPods: 1}}
- case: UnitedDeployment rolled out
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: UnitedDeployment, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, readyReplicas: 2, updatedReplicas: 2}}
- case: UnitedDeployment rolling
  expect: InProgress serving
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: UnitedDeployment, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, readyReplicas: 2, updatedReplicas: 1}}
- case: UnitedDeployment with a failed subset
  expect: Failed
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: UnitedDeployment, metadata: {generation: 2}, spec: {replicas: 2}, status: {replicas: 2, conditions: [{type: SubsetFailure, status: "True"}]}}
- case: ImagePullJob that pulled everywhere
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ImagePullJob, metadata: {generation: 2}, spec: {}, status: {completionTime: "2026-01-01T00:00:00Z", desired: 2, succeeded: 2}}
- case: ImageListPullJob that pulled everywhere
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ImageListPullJob, metadata: {generation: 2}, spec: {}, status: {completionTime: "2026-01-01T00:00:00Z", desired: 2, succeeded: 2}}
- case: ImagePullJob pulling
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ImagePullJob, metadata: {generation: 2}, spec: {}, status: {desired: 2, succeeded: 1}}
- case: ImagePullJob that ended short
  expect: Failed
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ImagePullJob, metadata: {generation: 2}, spec: {}, status: {completionTime: "2026-01-01T00:00:00Z", desired: 2, succeeded: 1}}
- case: ResourceDistribution distributed
  expect: Current
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ResourceDistribution, metadata: {generation: 2}, status: {observedGeneration: 2, desired: 2, succeeded: 2}}
- case: ResourceDistribution distributing
  expect: InProgress
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ResourceDistribution, metadata: {generation: 2}, status: {observedGeneration: 2, desired: 2, succeeded: 1}}
- case: ResourceDistribution with a conflict
  expect: Failed
  object: {apiVersion: apps.kruise.io/v1alpha1, kind: ResourceDistribution, metadata: {generation: 2}, status: {desired: 2, succeeded: 1, failed: 1}}
- case: AdvancedCronJob that is paused
  expect: Current stopped
  object:
    apiVersion: apps.kruise.io/v1alpha1
    kind: AdvancedCronJob
    metadata: {generation: 1}
    spec: {paused: true}
    status: {}
- case: CloneSet with no replicas
  expect: Current stopped
  object:
    apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
    metadata: {generation: 1}
    spec: {replicas: 0}
    status: {observedGeneration: 1, replicas: 0}
- case: CloneSet told to stop, which is not seen yet
  expect: InProgress serving
  object:
    apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
    metadata: {generation: 2}
    spec: {replicas: 0}
    status: {observedGeneration: 1, readyReplicas: 0}
