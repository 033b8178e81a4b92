- case: KeptnAppVersion whose status is Succeeded
  expect: Current
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnAppVersion, metadata: {generation: 2}, status: {status: Succeeded}}
- case: KeptnWorkloadVersion whose status is Succeeded
  expect: Current
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnWorkloadVersion, metadata: {generation: 2}, status: {status: Succeeded}}
- case: KeptnWorkloadInstance whose status is Succeeded
  expect: Current
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnWorkloadInstance, metadata: {generation: 2}, status: {status: Succeeded}}
- case: KeptnTask whose status is Succeeded
  expect: Current
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnTask, metadata: {generation: 2}, status: {status: Succeeded}}
- case: KeptnAppVersion whose status is Pending
  expect: InProgress
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnAppVersion, metadata: {generation: 2}, status: {status: Pending}}
- case: KeptnAppVersion whose status is Progressing
  expect: InProgress
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnAppVersion, metadata: {generation: 2}, status: {status: Progressing}}
- case: KeptnAppVersion whose status is Failed
  expect: Failed
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnAppVersion, metadata: {generation: 2}, status: {status: Failed}}
- case: KeptnAppVersion whose status is Warning
  expect: Failed
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnAppVersion, metadata: {generation: 2}, status: {status: Warning}}
- case: KeptnEvaluation whose overallStatus is Succeeded
  expect: Current
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnEvaluation, metadata: {generation: 2}, status: {overallStatus: Succeeded}}
- case: KeptnEvaluation whose overallStatus is Progressing
  expect: InProgress
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnEvaluation, metadata: {generation: 2}, status: {overallStatus: Progressing}}
- case: KeptnEvaluation whose overallStatus is Failed
  expect: Failed
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnEvaluation, metadata: {generation: 2}, status: {overallStatus: Failed}}
- case: KeptnApp whose version is taken up
  expect: Current
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnApp, metadata: {generation: 2}, spec: {version: v2}, status: {currentVersion: v2}}
- case: KeptnWorkload whose version is taken up
  expect: Current
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnWorkload, metadata: {generation: 2}, spec: {version: v2}, status: {currentVersion: v2}}
- case: KeptnApp with a new version
  expect: InProgress
  object: {apiVersion: lifecycle.keptn.sh/v1, kind: KeptnApp, metadata: {generation: 2}, spec: {version: v2}, status: {currentVersion: v1}}
- case: Analysis that passed
  expect: Current
  object: {apiVersion: metrics.keptn.sh/v1, kind: Analysis, metadata: {generation: 2}, status: {state: Completed, pass: true}}
- case: Analysis with a warning
  expect: Current
  object: {apiVersion: metrics.keptn.sh/v1, kind: Analysis, metadata: {generation: 2}, status: {state: Completed, warning: true}}
- case: Analysis that did not pass
  expect: Failed
  object: {apiVersion: metrics.keptn.sh/v1, kind: Analysis, metadata: {generation: 2}, status: {state: Completed}}
- case: Analysis running
  expect: InProgress
  object: {apiVersion: metrics.keptn.sh/v1, kind: Analysis, metadata: {generation: 2}, status: {state: Progressing}}
- case: KeptnMetric with a value
  expect: Current
  object: {apiVersion: metrics.keptn.sh/v1, kind: KeptnMetric, metadata: {generation: 2}, status: {value: "4"}}
- case: KeptnMetric with interval results
  expect: Current
  object: {apiVersion: metrics.keptn.sh/v1, kind: KeptnMetric, metadata: {generation: 2}, status: {intervalResults: [{value: "4"}]}}
- case: KeptnMetric not fetched yet
  expect: InProgress
  object: {apiVersion: metrics.keptn.sh/v1, kind: KeptnMetric, metadata: {generation: 2}, status: {value: ""}}
- case: KeptnMetric whose query fails
  expect: Failed
  object: {apiVersion: metrics.keptn.sh/v1, kind: KeptnMetric, metadata: {generation: 2}, status: {value: "4", errMsg: bad query}}
