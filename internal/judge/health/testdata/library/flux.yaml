- case: Kustomization that is ready
  expect: Current
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: HelmRelease that is ready
  expect: Current
  object:
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: Bucket that is ready
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: Bucket
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: ExternalArtifact that is ready
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: ExternalArtifact
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: GitRepository that is ready
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: HelmChart that is ready
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmChart
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: OCIRepository that is ready
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: OCIRepository
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: ImagePolicy that is ready
  expect: Current
  object:
    apiVersion: image.toolkit.fluxcd.io/v1
    kind: ImagePolicy
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: ImageRepository that is ready
  expect: Current
  object:
    apiVersion: image.toolkit.fluxcd.io/v1
    kind: ImageRepository
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: ImageUpdateAutomation that is ready
  expect: Current
  object:
    apiVersion: image.toolkit.fluxcd.io/v1
    kind: ImageUpdateAutomation
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: Receiver that is ready
  expect: Current
  object:
    apiVersion: notification.toolkit.fluxcd.io/v1
    kind: Receiver
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: ArtifactGenerator that is ready
  expect: Current
  object:
    apiVersion: source.extensions.fluxcd.io/v1beta1
    kind: ArtifactGenerator
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: FluxInstance that is ready
  expect: Current
  object:
    apiVersion: fluxcd.controlplane.io/v1
    kind: FluxInstance
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: FluxReport that is ready
  expect: Current
  object:
    apiVersion: fluxcd.controlplane.io/v1
    kind: FluxReport
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: ResourceSet that is ready
  expect: Current
  object:
    apiVersion: fluxcd.controlplane.io/v1
    kind: ResourceSet
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: ResourceSetInputProvider that is ready
  expect: Current
  object:
    apiVersion: fluxcd.controlplane.io/v1
    kind: ResourceSetInputProvider
    metadata: {generation: 1}
    spec: {}
    status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: Kustomization suspended while ready
  expect: InProgress serving
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 2}
    spec: {suspend: true}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: Kustomization suspended from the start
  expect: InProgress
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 1}
    spec: {suspend: true}
    status: {observedGeneration: -1}
- case: Kustomization being applied
  expect: InProgress
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: -1, conditions: [{type: Reconciling, status: "True", reason: Progressing, observedGeneration: 1}, {type: Ready, status: Unknown, reason: Progressing, observedGeneration: 1}]}
- case: Kustomization waiting for a dependency
  expect: InProgress
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: -1, conditions: [{type: Ready, status: "False", reason: DependencyNotReady, observedGeneration: 1}]}
- case: Kustomization with an edit not yet seen
  expect: InProgress serving
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 2}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: Kustomization edited after a failure
  expect: InProgress
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 2}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "False", reason: BuildFailed, observedGeneration: 1}]}
- case: Kustomization that retries a failure
  expect: Failed
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 2}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Reconciling, status: "True", reason: ProgressingWithRetry, observedGeneration: 2}, {type: Ready, status: "False", reason: BuildFailed, observedGeneration: 2}]}
- case: HelmRelease on a routine pass
  expect: Current
  object:
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Reconciling, status: "True", reason: Progressing, observedGeneration: 1}, {type: Ready, status: "True", reason: InstallSucceeded, observedGeneration: 1}]}
- case: HelmRelease out of retries
  expect: Failed
  object:
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Stalled, status: "True", reason: RetriesExceeded, observedGeneration: 1}, {type: Ready, status: "False", reason: InstallFailed, observedGeneration: 1}]}
- case: HelmRepository with an index
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: HelmRepository of type oci
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 1}
    spec: {type: oci}
- case: HelmRepository of type oci, with the default status
  expect: Current
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 1}
    spec: {type: oci}
    status: {observedGeneration: -1}
- case: HelmRepository not yet fetched
  expect: InProgress
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: -1}
- case: HelmRepository with an edit not yet seen
  expect: InProgress
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 2}
    spec: {}
    status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: HelmRepository that cannot be fetched
  expect: Failed
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: -1, conditions: [{type: Ready, status: "False", reason: Failed, observedGeneration: 1}]}
- case: Kustomization on a routine pass
  expect: InProgress serving
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: 1, lastAppliedRevision: main@sha1:a, conditions: [{type: Ready, status: "Unknown", reason: Progressing, observedGeneration: 1}, {type: Reconciling, status: "True", reason: Progressing, observedGeneration: 1}]}
- case: Kustomization on its first pass
  expect: InProgress
  object:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {generation: 1}
    spec: {}
    status: {observedGeneration: -1, conditions: [{type: Ready, status: "Unknown", reason: Progressing, observedGeneration: 1}]}
- case: HelmRelease installed, and waiting for a dependency
  expect: InProgress serving
  object:
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {generation: 1}
    spec: {}
    status: {history: [{status: deployed}], conditions: [{type: Ready, status: "False", reason: DependencyNotReady, observedGeneration: 1}]}
- case: HelmRelease suspended by the edit that changes its values
  expect: InProgress serving
  object:
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {generation: 2}
    spec: {suspend: true}
    status: {observedGeneration: 2, history: [{status: deployed}], conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- case: GitRepository fetching a new commit
  expect: InProgress serving
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata: {generation: 1}
    spec: {}
    status: {artifact: {revision: a}, conditions: [{type: Ready, status: "Unknown", reason: Progressing, observedGeneration: 1}, {type: Reconciling, status: "True", observedGeneration: 1}]}
- case: HelmRepository fetching its index
  expect: InProgress serving
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 1}
    spec: {}
    status: {artifact: {revision: a}, conditions: [{type: Ready, status: "Unknown", reason: Progressing}]}
- case: HelmRepository that is suspended
  expect: InProgress serving
  object:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {generation: 1}
    spec: {suspend: true}
    status: {artifact: {revision: a}, conditions: [{type: Ready, status: "True"}]}
