#!/usr/bin/env bash
# Installs what the build and the tests need, builds, and runs all tests.
set -euo pipefail
# shellcheck source=utils/set-up.sh
source "$(dirname "$0")/set-up.sh"
read_options "$@"
cmake_options+=(-DR600_CLOVER_BUILD_TESTS=ON)
build_project clinfo libclang-rt-19-dev libegl-mesa0 libegl1 libgl1-mesa-dri \
  libgles2 libgtest-dev mesa-opencl-icd oclgrind piglit pocl-opencl-icd \
  libclblast1 locales python3-numpy time
cmake --build "$build" --target check
