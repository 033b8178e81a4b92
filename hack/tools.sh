#!/usr/bin/env bash
# Fetches pinned tools into .tools/bin. A group that is already there at these versions is left alone.
# Usage: hack/tools.sh GROUP...   (cluster, flux-crds, controller-gen, lint, promtool, node, release, release-test)
set -euo pipefail

KUBERNETES=1.34.3
ETCD=3.4.16
HELM=4.2.0
KUSTOMIZE=5.8.1
FLUX=2.8.8
GOLANGCI_LINT=2.12.2
ACTIONLINT=1.7.12
CRANE=0.21.6
SYFT=1.44.0
ORAS=1.2.3
CONTROLLER_GEN=0.21.0
SETUP_ENVTEST=0.25.3
ENVTEST_KUBERNETES=1.34.1
# The helm-controller and kustomize-controller APIs follow go.mod.
SOURCE_API=1.9.0
NOTIFICATION_API=1.9.4

cd "$(dirname "$0")/.."
mkdir -p "${TOOLS_DIR:=.tools}"/{bin,stamps}
tools=$(cd "$TOOLS_DIR" && pwd -P)
conda=$(command -v micromamba || command -v mamba || command -v conda || true)

# once NAME VERSIONS... runs fetch_NAME unless it has already succeeded for these versions.
once() {
  local name=$1 stamp=$tools/stamps/$1
  shift
  [[ -f $stamp && $(<"$stamp") == "$*" ]] && return
  echo "Fetching $name into $TOOLS_DIR" >&2
  "fetch_${name//-/_}" "$@"
  echo "$*" >"$stamp"
}

# conda_install ENVIRONMENT "PROGRAMS" PACKAGES...
conda_install() {
  local prefix=$tools/conda/$1 programs=$2 program
  shift 2
  rm -rf "$prefix"
  "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >/dev/null
  for program in $programs; do
    ln -sf "$prefix/bin/$program" "$tools/bin/"
  done
}

go_install() {
  GOBIN=$tools/bin go install "$1"
}

fetch_cluster() {
  if [[ -n $conda ]]; then
    conda_install cluster "etcd kube-apiserver kube-controller-manager kubectl helm kustomize flux" \
      "kubernetes-server=$KUBERNETES" "kubernetes-client=$KUBERNETES" "etcd=$ETCD" \
      "kubernetes-helm=$HELM" "kustomize=$KUSTOMIZE" "flux=$FLUX"
    return
  fi
  echo "No micromamba, mamba or conda: scenarios that need kube-controller-manager or flux will be skipped." >&2
  go_install "sigs.k8s.io/controller-runtime/tools/setup-envtest@v$SETUP_ENVTEST"
  local assets
  assets=$("$tools/bin/setup-envtest" use "$ENVTEST_KUBERNETES" --bin-dir "$tools/envtest" --print path)
  ln -sf "$assets"/{etcd,kube-apiserver,kubectl} "$tools/bin/"
  go_install "helm.sh/helm/v4/cmd/helm@v$HELM"
  go_install "sigs.k8s.io/kustomize/kustomize/v5@v$KUSTOMIZE"
}

fetch_lint() {
  if [[ -n $conda ]]; then
    conda_install lint "golangci-lint actionlint" "golangci-lint=$GOLANGCI_LINT" "actionlint=$ACTIONLINT"
    return
  fi
  go_install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$GOLANGCI_LINT"
  go_install "github.com/rhysd/actionlint/cmd/actionlint@v$ACTIONLINT"
}

fetch_controller_gen() {
  go_install "sigs.k8s.io/controller-tools/cmd/controller-gen@v$CONTROLLER_GEN"
}

# Flux generates its CRDs from these API packages, and so do we: the CRDs inside the pinned flux program are older
# than the API in go.mod, and would prune its newer fields.
fetch_flux_crds() (
  module=$(mktemp -d)
  trap 'rm -rf "$module"' EXIT
  cd "$module"
  go mod init flux-crds 2>/dev/null
  go get "$@" 2>log || { cat log >&2; exit 1; }
  rm -rf "$tools/flux-crds"
  paths=()
  for package in "$@"; do paths+=("paths=${package%@*}"); done
  "$tools/bin/controller-gen" crd "${paths[@]}" "output:crd:dir=$tools/flux-crds"
)

fetch_release() {
  if [[ -z $conda ]]; then
    echo "A release needs micromamba, mamba or conda, to fetch crane, syft, oras and flux." >&2
    exit 1
  fi
  conda_install release "crane syft oras" "crane=$CRANE" "syft=$SYFT" "oras=$ORAS"
}

# debian_unpack FOLDER PACKAGE... unpacks packages and does not install them, so no server gets started. Of A|B it takes
# the first that exists.
debian_unpack() (
  folder=$1
  shift
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
  mkdir -p lists/partial
  apt=(-qq -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" -o APT::Sandbox::User=root)
  apt-get "${apt[@]}" update
  for choices in "$@"; do
    for package in ${choices//|/ }; do
      [[ -z $(apt-cache "${apt[@]}" search --names-only "^$package\$") ]] || break
    done
    apt-get "${apt[@]}" download "$package"
  done
  rm -rf "$folder"
  mkdir -p "$folder"
  for archive in ./*.deb; do dpkg-deb --extract "$archive" "$folder"; done
)

# debian_install PROGRAM PACKAGE takes one program from a package.
debian_install() {
  debian_unpack "$tools/unpacked" "$2"
  install "$tools/unpacked/usr/bin/$1" "$tools/bin/"
  rm -rf "$tools/unpacked"
}

# The programs of a real node go into a folder of their own, which the tests copy.
fetch_node() {
  local program
  debian_unpack "$tools/unpacked" containerd runc containernetworking-plugins busybox-static
  rm -rf "$tools/node"
  mkdir "$tools/node"
  for program in containerd containerd-shim-runc-v2 runc busybox bridge host-local loopback; do
    install "$(find "$tools/unpacked" -type f -name "$program" -perm -u+x -print -quit)" "$tools/node/"
  done
  rm -rf "$tools/unpacked"
  install "$tools/conda/cluster/bin/kubelet" "$tools/node/"
  ln -sf "$tools/conda/cluster/bin/kube-scheduler" "$tools/bin/"
}

# conda-forge's prometheus has no promtool. Newer releases of Debian have split it off.
fetch_promtool() {
  debian_install promtool 'promtool|prometheus'
}

fetch_release_test() {
  debian_install bwrap bubblewrap
  debian_install docker-registry docker-registry
}

required() {
  go list -m -f '{{.Version}}' "$1"
}

for group in "$@"; do
  case $group in
  cluster) once cluster "${conda:+conda}" $KUBERNETES $ETCD $HELM $KUSTOMIZE $FLUX $ENVTEST_KUBERNETES ;;
  lint) once lint $GOLANGCI_LINT $ACTIONLINT ;;
  controller-gen) once controller-gen $CONTROLLER_GEN ;;
  promtool) command -v promtool >/dev/null || once promtool debian ;;
  release) once release $CRANE $SYFT $ORAS ;;
  node) once node debian $KUBERNETES ;;
  release-test) once release-test debian ;;
  flux-crds)
    once controller-gen $CONTROLLER_GEN
    flux=github.com/fluxcd
    once flux-crds \
      "$flux/helm-controller/api/v2@$(required $flux/helm-controller/api)" \
      "$flux/kustomize-controller/api/v1@$(required $flux/kustomize-controller/api)" \
      "$flux/source-controller/api/v1@v$SOURCE_API" \
      "$flux/notification-controller/api/v1@v$NOTIFICATION_API" \
      "$flux/notification-controller/api/v1beta3@v$NOTIFICATION_API"
    ;;
  *)
    echo "unknown group of tools: $group" >&2
    exit 2
    ;;
  esac
done
