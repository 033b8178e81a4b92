- case: EventListener ready
  expect: Current
  object: {apiVersion: triggers.tekton.dev/v1beta1, kind: EventListener, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "True"}]}}
- case: EventListener starting
  expect: InProgress
  object: {apiVersion: triggers.tekton.dev/v1beta1, kind: EventListener, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False"}, {type: Available, status: "False"}, {type: Progressing, status: "True"}]}}
- case: EventListener past its deadline
  expect: Failed
  object: {apiVersion: triggers.tekton.dev/v1beta1, kind: EventListener, metadata: {generation: 2}, status: {conditions: [{type: Ready, status: "False"}, {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}}
- case: ClusterInterceptor with an address
  expect: Current
  object: {apiVersion: triggers.tekton.dev/v1alpha1, kind: ClusterInterceptor, metadata: {generation: 2}, status: {address: {url: "https://filter.ci.svc"}}}
- case: Interceptor with an address
  expect: Current
  object: {apiVersion: triggers.tekton.dev/v1alpha1, kind: Interceptor, metadata: {generation: 2}, status: {address: {url: "https://filter.ci.svc"}}}
- case: ClusterInterceptor without an address
  expect: InProgress
  object: {apiVersion: triggers.tekton.dev/v1alpha1, kind: ClusterInterceptor, metadata: {generation: 2}, status: {}}
