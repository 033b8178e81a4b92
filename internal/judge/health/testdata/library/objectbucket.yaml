- case: ObjectBucketClaim that is bound
  expect: Current
  object:
    apiVersion: objectbucket.io/v1alpha1
    kind: ObjectBucketClaim
    metadata: {generation: 1}
    spec: {}
    status: {phase: Bound}
- case: ObjectBucket that is bound
  expect: Current
  object:
    apiVersion: objectbucket.io/v1alpha1
    kind: ObjectBucket
    metadata: {generation: 1}
    spec: {}
    status: {phase: Bound}
- case: ObjectBucketClaim that is pending
  expect: InProgress
  object:
    apiVersion: objectbucket.io/v1alpha1
    kind: ObjectBucketClaim
    metadata: {generation: 1}
    spec: {}
    status: {phase: Pending}
- case: ObjectBucketClaim that failed
  expect: Failed
  object:
    apiVersion: objectbucket.io/v1alpha1
    kind: ObjectBucketClaim
    metadata: {generation: 1}
    spec: {}
    status: {phase: Failed}
