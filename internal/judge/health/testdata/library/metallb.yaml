- case: IPAddressPool, a status that says nothing about health
  expect: Current
  object:
    apiVersion: metallb.io/v1beta1
    kind: IPAddressPool
    metadata: {generation: 2}
    status: {assignedIPv4: 1, availableIPv4: 9}
