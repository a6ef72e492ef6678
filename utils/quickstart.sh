#!/usr/bin/env bash
# Installs what the build needs, builds, then compiles an example and runs it.
set -euo pipefail
# shellcheck source=utils/set-up.sh
source "$(dirname "$0")/set-up.sh"
read_options "$@"
# shellcheck disable=SC2119
build_project

echo "Compiling examples/saxpy/saxpy.cl offline, and running it"
example=$root/examples/saxpy
"$build/bin/clang" -target r600-clover "$example/saxpy.cl" -o "$build/saxpy.clover"
cc "$example/host.c" -lOpenCL -o "$build/saxpy"
R600_CLOVER_DEVICE=cypress OCL_ICD_VENDORS=$build/etc/OpenCL/vendors \
  "$build/saxpy" "$build/saxpy.clover"
