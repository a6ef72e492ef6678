#!/usr/bin/env bash
# Runs the linters on all of our own code. It needs a build with the tests.
set -euo pipefail
# shellcheck source=utils/set-up.sh
source "$(dirname "$0")/set-up.sh"
read_options "$@"
install_packages "clang-format-$llvm" "clang-tidy-$llvm" flake8 libopenmm-dev mypy \
  shellcheck
cd "$root"

each() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

each '*.c' '*.cpp' '*.h' '*.inc' 'lib/*.cl' |
  xargs -0 "clang-format-$llvm" --dry-run -Werror
each '*.sh' .ci/run | xargs -0 shellcheck -x
each '*.py' | xargs -0 /usr/bin/flake8
each 'utils/*.py' | xargs -0 /usr/bin/mypy --strict
libfuzzer_headers=$("clang-$llvm" -print-resource-dir)/include
each '*.cpp' ':!utils' | xargs -0 -n 4 -P "$(nproc)" "clang-tidy-$llvm" --quiet -p "$build" \
  --extra-arg="-idirafter$libfuzzer_headers" 2>&1 |
  sed -E '/^[0-9]+ warnings? generated\.$/d; /^\[.* Processing file /d'
# These are not in the build, and OpenMM's headers are not valid C++20.
each 'utils/*.cpp' | xargs -0 -I {} "clang-tidy-$llvm" --quiet {} -- -std=c++17
echo "The linters found nothing."
