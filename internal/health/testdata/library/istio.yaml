- case: VirtualService, no status
  expect: Current
  object:
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    metadata: {generation: 2}
- case: IstioOperator, healthy
  expect: Current
  object:
    apiVersion: install.istio.io/v1alpha1
    kind: IstioOperator
    metadata: {generation: 2}
    status: {status: HEALTHY}
- case: IstioOperator, healthy by number
  expect: Current
  object:
    apiVersion: install.istio.io/v1alpha1
    kind: IstioOperator
    metadata: {generation: 2}
    status: {status: 3}
- case: IstioOperator, reconciling
  expect: InProgress
  object:
    apiVersion: install.istio.io/v1alpha1
    kind: IstioOperator
    metadata: {generation: 2}
    status: {status: RECONCILING}
- case: IstioOperator, error
  expect: Failed
  object:
    apiVersion: install.istio.io/v1alpha1
    kind: IstioOperator
    metadata: {generation: 2}
    status: {status: ERROR}
- case: IstioOperator, waiting for the user
  expect: Failed
  object:
    apiVersion: install.istio.io/v1alpha1
    kind: IstioOperator
    metadata: {generation: 2}
    status: {status: ACTION_REQUIRED}
- case: IstioOperator, no status
  expect: InProgress
  object:
    apiVersion: install.istio.io/v1alpha1
    kind: IstioOperator
    metadata: {generation: 2}
