- case: Policy compliant
  expect: Current
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: Policy, metadata: {generation: 2}, status: {compliant: Compliant}}
- case: Policy violated
  expect: Failed
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: Policy, metadata: {generation: 2}, status: {compliant: NonCompliant}}
- case: Policy waiting for a dependency
  expect: InProgress
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: Policy, metadata: {generation: 2}, status: {compliant: Pending}}
- case: Policy placed on no cluster
  expect: Current
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: Policy, metadata: {generation: 2}, status: {placement: [{placement: all}]}}
- case: Policy with a cluster yet to report
  expect: InProgress
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: Policy, metadata: {generation: 2}, status: {placement: [{placement: all}], status: [{clustername: a}]}}
- case: ConfigurationPolicy compliant
  expect: Current
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: ConfigurationPolicy, metadata: {generation: 2}, status: {compliant: Compliant}}
- case: CertificatePolicy compliant
  expect: Current
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: CertificatePolicy, metadata: {generation: 2}, status: {compliant: Compliant}}
- case: PolicySet compliant
  expect: Current
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: PolicySet, metadata: {generation: 2}, status: {compliant: Compliant}}
- case: ConfigurationPolicy violated
  expect: Failed
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: ConfigurationPolicy, metadata: {generation: 2}, status: {compliant: NonCompliant, lastEvaluatedGeneration: 2}}
- case: ConfigurationPolicy evaluated for an older spec
  expect: InProgress
  object: {apiVersion: policy.open-cluster-management.io/v1, kind: ConfigurationPolicy, metadata: {generation: 2}, status: {compliant: Compliant, lastEvaluatedGeneration: 1}}
- case: OperatorPolicy compliant
  expect: Current
  object: {apiVersion: policy.open-cluster-management.io/v1beta1, kind: OperatorPolicy, metadata: {generation: 2}, status: {compliant: Compliant, conditions: [{type: Compliant, status: "True"}]}}
- case: OperatorPolicy partly evaluated
  expect: InProgress
  object: {apiVersion: policy.open-cluster-management.io/v1beta1, kind: OperatorPolicy, metadata: {generation: 2}, status: {compliant: Compliant}}
- case: OperatorPolicy violated
  expect: Failed
  object: {apiVersion: policy.open-cluster-management.io/v1beta1, kind: OperatorPolicy, metadata: {generation: 2}, status: {compliant: NonCompliant, conditions: [{type: Compliant, status: "False"}]}}
