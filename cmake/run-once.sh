#!/usr/bin/env bash
# usage: run-once.sh SAVED DESTINATION COMMAND...
# Copies the files that COMMAND writes in its working folder to DESTINATION, and
# runs COMMAND only if the folder SAVED is missing.
set -euo pipefail
saved=$1 destination=$2
shift 2

if [[ ! -d $saved ]]; then
  trap 'rm -rf "$saved.$$"' EXIT
  mkdir -p "$saved.$$"
  (cd "$saved.$$" && "$@")
  # Another build may have been quicker.
  mv -T "$saved.$$" "$saved" || [[ -d $saved ]]
fi
cp "$saved"/* "$destination"
