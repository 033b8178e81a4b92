- case: OnePasswordItem, Ready is True
  expect: Current
  object:
    apiVersion: onepassword.com/v1
    kind: OnePasswordItem
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "True"}]}
- case: OnePasswordItem, Ready is False
  expect: Failed
  object:
    apiVersion: onepassword.com/v1
    kind: OnePasswordItem
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: "False"}]}
- case: OnePasswordItem, Ready is Unknown
  expect: InProgress
  object:
    apiVersion: onepassword.com/v1
    kind: OnePasswordItem
    metadata: {generation: 2}
    status: {conditions: [{type: Ready, status: Unknown}]}
- case: OnePasswordItem, no status
  expect: InProgress
  object:
    apiVersion: onepassword.com/v1
    kind: OnePasswordItem
    metadata: {generation: 2}
