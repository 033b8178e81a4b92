#!/usr/bin/env bash
# Prints a folder of config/ with an image in place of the placeholder.
# Usage: hack/manifests.sh OVERLAY IMAGE
set -euo pipefail
cd "$(dirname "$0")/.."

kubectl kustomize "config/$1" | sed "s|image: helm-health-controller\$|image: $2|"
