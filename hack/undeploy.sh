#!/usr/bin/env bash
# Removes the controller from the current kubeconfig's cluster, however it was installed, with its CRDs, their objects,
# and every seal and mirror. It needs only kubectl, not a running controller, and can be run again.
set -euo pipefail

name=helm-health-controller
releases=helmreleases.helm.toolkit.fluxcd.io
no_chart=no-chart.this-helmrelease-only-mirrors-a-health-gate.health.fluxaddons.io

# The rights go too, and first, so that a Pod that is slow to end cannot enrol, seal or mirror again.
kubectl delete clusterrolebindings,clusterroles --selector "app.kubernetes.io/name=$name"
kubectl delete deployments,rolebindings,roles,serviceaccounts --all-namespaces --selector "app.kubernetes.io/name=$name"
kubectl delete crds --ignore-not-found helmreleasehealths.health.fluxaddons.io healthrulesets.health.fluxaddons.io

kubectl get leases --all-namespaces --output 'jsonpath={range .items[*]}{.metadata.namespace} {.metadata.name}{"\n"}{end}' |
  while read -r namespace lease; do
    if [[ $lease == "$name-leader-election"* ]]; then
      kubectl delete lease --ignore-not-found --namespace "$namespace" "$lease"
    fi
  done

flux=$(kubectl get crd "$releases" --ignore-not-found --output name)
[[ -n $flux ]] || exit 0

# edit NAMESPACE NAME PATCH patches a HelmRelease, unless it has just gone.
edit() {
  local said left
  if said=$(kubectl patch "$releases" --namespace "$1" "$2" --type merge --patch "$3" 2>&1); then
    return
  fi
  left=$(kubectl get "$releases" --namespace "$1" "$2" --ignore-not-found --output name)
  [[ -z $left ]] || { echo "$said" >&2; return 1; }
}

# A label alone could be a mistake, so a mirror is also known by its chart, which does not exist. It has nothing to
# uninstall, and need not wait for helm-controller to take its finalizer off.
kubectl get "$releases" --all-namespaces --selector health.fluxaddons.io/mirror-of \
  --output 'jsonpath={range .items[*]}{.metadata.namespace} {.metadata.name} {.spec.chartRef.name}{"\n"}{end}' |
  while read -r namespace release chart; do
    if [[ $chart == "$no_chart" ]]; then
      kubectl delete "$releases" --ignore-not-found --wait=false --namespace "$namespace" "$release"
      edit "$namespace" "$release" '{"metadata": {"finalizers": null}}'
    fi
  done

# shellcheck disable=SC2016 # The variables are the template's.
kubectl get "$releases" --all-namespaces --output \
  'go-template={{range $r := .items}}{{range $key, $_ := $r.metadata.annotations}}{{$r.metadata.namespace}} {{$r.metadata.name}} {{$key}}{{"\n"}}{{end}}{{end}}' |
  while read -r namespace release key; do
    if [[ $key == ready.health.fluxaddons.io/* ]]; then
      edit "$namespace" "$release" "{\"metadata\": {\"annotations\": {\"$key\": null}}}"
      echo "seal ${key#*/} removed from HelmRelease $namespace/$release"
    fi
  done
