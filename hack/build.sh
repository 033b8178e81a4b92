#!/usr/bin/env bash
# Builds a program of cmd/ as it is released: static, and with its version. The image and dist/ share these flags.
# Usage: hack/build.sh VERSION OS/ARCH PROGRAM OUTPUT
set -euo pipefail
cd "$(dirname "$0")/.."

CGO_ENABLED=0 GOOS=${2%/*} GOARCH=${2#*/} go build -trimpath \
  -ldflags "-s -w -X $(go list -m)/internal/version.stamped=$1" -o "$4" "./cmd/$3"
