- case: Canary whose phase is Initialized
  expect: Current
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Initialized}}
- case: Canary whose phase is Succeeded
  expect: Current
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Succeeded}}
- case: Canary whose phase is Initializing
  expect: InProgress
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Initializing}}
- case: Canary whose phase is Waiting
  expect: InProgress serving
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Waiting}}
- case: Canary whose phase is Progressing
  expect: InProgress serving
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Progressing}}
- case: Canary whose phase is WaitingPromotion
  expect: InProgress serving
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: WaitingPromotion}}
- case: Canary whose phase is Promoting
  expect: InProgress serving
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Promoting}}
- case: Canary whose phase is Finalising
  expect: InProgress serving
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Finalising}}
- case: Canary whose phase is Failed
  expect: Failed
  object: {apiVersion: flagger.app/v1beta1, kind: Canary, metadata: {generation: 2}, status: {phase: Failed}}
- case: Canary that is suspended
  expect: InProgress serving
  object:
    apiVersion: flagger.app/v1beta1
    kind: Canary
    metadata: {generation: 1}
    spec: {suspend: true}
    status: {phase: Succeeded}
