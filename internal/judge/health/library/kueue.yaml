# Queues and checks have an Active condition. It is False while something that they name is missing, which a chart may
# be about to create.
apiVersion: health.fluxaddons.io/v1alpha1
kind: HealthRuleSet
metadata:
  name: kueue
  annotations:
    health.fluxaddons.io/source: https://github.com/kubernetes-sigs/kueue
spec:
  healthCheckExprs:
    - &cluster-queue
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ClusterQueue
      failed: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Active' && c.status == 'False' &&
        c.?reason.orValue('') in
        ['MultipleMultiKueueAdmissionChecks', 'MultiKueueAdmissionCheckAppliedPerFlavor', 'MultiKueueWithProvisioningRequest'] &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      current: >-
        status.?conditions.orValue([]).exists(c, c.type == 'Active' && c.status == 'True' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      stopped: >-
        spec.stopPolicy != 'None' && status.conditions.exists(c, c.type == 'Active' && c.reason == 'Stopped' &&
        c.?observedGeneration.orValue(metadata.generation) >= metadata.generation) ? 'by its stop policy' : ''
    - {<<: *cluster-queue, kind: LocalQueue}
    - {<<: *cluster-queue, kind: AdmissionCheck}
    - {<<: *cluster-queue, kind: MultiKueueCluster}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: MultiKueueConfig, current: "true", ignoreObservedGeneration: true}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, current: "true", ignoreObservedGeneration: true}
    # Its status holds only fair sharing figures, and only when that is on.
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, current: "true", ignoreObservedGeneration: true}
