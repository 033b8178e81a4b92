- case: ScmProvider that is reconciled
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ScmProvider, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: ClusterScmProvider that is reconciled
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ClusterScmProvider, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: GitRepository that is reconciled
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: GitRepository, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: PullRequest that is reconciled
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: PullRequest, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: CommitStatus that is reconciled
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: CommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: ArgoCDCommitStatus that is reconciled
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ArgoCDCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: ScheduledCommitStatus that is reconciled
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ScheduledCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: ScmProvider ready for an older spec
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ScmProvider, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}}
- case: ScmProvider failed for an older spec
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ScmProvider, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", observedGeneration: 1}]}}
- case: ScmProvider that cannot be reconciled
  expect: Failed
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ScmProvider, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: ReconciliationError, observedGeneration: 2}]}}
- case: CommitStatus relaying a failure
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: CommitStatus, metadata: {generation: 2}, status: {phase: failure, conditions: [{type: Ready, status: "True", observedGeneration: 2}]}}
- case: GitCommitStatus whose gate says success
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: GitCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{phase: success}, {phase: success}]}}
- case: TimedCommitStatus whose gate says success
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: TimedCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{phase: success}, {phase: success}]}}
- case: WebRequestCommitStatus whose gate says success
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: WebRequestCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{phase: success}, {phase: success}]}}
- case: GitCommitStatus whose gate says pending
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: GitCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{phase: success}, {phase: pending}]}}
- case: GitCommitStatus whose gate says failure
  expect: Failed
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: GitCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{phase: success}, {phase: failure}]}}
- case: GitCommitStatus failed for an older spec
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: GitCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}], environments: [{phase: failure}]}}
- case: GitCommitStatus that cannot be reconciled
  expect: Failed
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: GitCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", observedGeneration: 2}]}}
- case: WebRequestCommitStatus with one request pending for all branches
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: WebRequestCommitStatus, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], promotionStrategyContext: {phasePerBranch: [{phase: pending}]}}}
- case: ChangeTransferPolicy with nothing to promote
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ChangeTransferPolicy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], active: {dry: {sha: a}}, proposed: {dry: {sha: a}}}}
- case: ChangeTransferPolicy with a change to promote
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ChangeTransferPolicy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], active: {dry: {sha: a}}, proposed: {dry: {sha: b}}}}
- case: ChangeTransferPolicy whose pull request fails
  expect: Failed
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: ChangeTransferPolicy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: PullRequestNotReady, observedGeneration: 2}]}}
- case: PromotionStrategy promoted everywhere
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: PromotionStrategy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{active: {dry: {sha: a}}, proposed: {dry: {sha: a}}}, {active: {dry: {sha: a}}, proposed: {dry: {sha: a}}}]}}
- case: PromotionStrategy promoted in one environment
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: PromotionStrategy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{active: {dry: {sha: b}}, proposed: {dry: {sha: b}}}, {active: {dry: {sha: a}}, proposed: {dry: {sha: b}}}]}}
- case: PromotionStrategy hydrated in one environment
  expect: InProgress
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: PromotionStrategy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{active: {dry: {sha: b}}, proposed: {dry: {sha: b}}}, {active: {dry: {sha: a}}, proposed: {dry: {sha: a}}}]}}
- case: PromotionStrategy after a commit that leaves one environment alone
  expect: Current
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: PromotionStrategy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}], environments: [{active: {dry: {sha: b}}, proposed: {dry: {sha: b}}}, {active: {dry: {sha: a}}, proposed: {dry: {sha: a}, note: {drySha: b}}}]}}
- case: PromotionStrategy whose policy fails
  expect: Failed
  object: {apiVersion: promoter.argoproj.io/v1alpha1, kind: PromotionStrategy, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False", reason: ChangeTransferPolicyNotReady, observedGeneration: 2}]}}
