#!/usr/bin/env bash
# usage: run-once.sh SAVED OUTPUT COMMAND...
# Copies COMMAND's output to OUTPUT, and runs COMMAND only if SAVED is missing.
set -euo pipefail
saved=$1 output=$2
shift 2

if [[ ! -f $saved ]]; then
  mkdir -p "$(dirname "$saved")"
  trap 'rm -f "$saved.$$"' EXIT
  "$@" >"$saved.$$"
  mv "$saved.$$" "$saved"
fi
cp "$saved" "$output"
