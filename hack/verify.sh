#!/usr/bin/env bash
# Runs a generator and fails if it changed a file. Uncommitted work is no obstacle, and git's index is not touched.
# Usage: hack/verify.sh COMMAND...
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

snapshot() {
  GIT_INDEX_FILE=$scratch/index git add --all
  GIT_INDEX_FILE=$scratch/index git write-tree
}

before=$(snapshot)
"$@"
if ! git --no-pager diff --exit-code --stat "$before" "$(snapshot)"; then
  echo "These generated files were out of date, and have been rewritten: commit them." >&2
  exit 1
fi
