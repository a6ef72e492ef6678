#!/usr/bin/env bash
# Installs what the build and the tests need, builds, and runs all tests.
set -euo pipefail
# shellcheck source=utils/set-up.sh
source "$(dirname "$0")/set-up.sh"
read_options "$@"
cmake_options+=(-DR600_CLOVER_BUILD_TESTS=ON)
# The tests also take SPIR from the oldest Clang, and SPIR-V from Khronos's
# translator, which reads the bitcode of its own release.
install_numbered llvm-spirv $(seq "$llvm" -1 15)
install_packages "clang-${installed_number:?}"
install_numbered clang $(seq 15 "$llvm")
build_project clinfo csmith "libclang-rt-$llvm-dev" libclblast1 libcsmith-dev \
  libegl-mesa0 libegl1 libgl1-mesa-dri libgles2 libgmock-dev libgtest-dev \
  locales mesa-opencl-icd piglit pocl-opencl-icd python3-numpy time
cmake --build "$build" --target check
