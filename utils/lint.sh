#!/usr/bin/env bash
# Runs the linters on all of our own code. It needs a build with the tests.
set -euo pipefail
# shellcheck source=utils/set-up.sh
source "$(dirname "$0")/set-up.sh"
read_options "$@"
# Unlike 19, clang-tidy 22 does not spend its time on LLVM's own headers.
install_packages clang-format-19 clang-tidy-22 flake8 mypy shellcheck
cd "$root"

each() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

each '*.c' '*.cpp' '*.h' '*.inc' 'lib/*.cl' | xargs -0 clang-format-19 --dry-run -Werror
each '*.sh' .ci/run | xargs -0 shellcheck
each '*.py' | xargs -0 /usr/bin/flake8
each 'utils/*.py' | xargs -0 /usr/bin/mypy --strict
libfuzzer_headers=$(clang-19 -print-resource-dir)/include
each '*.cpp' | xargs -0 -n 4 -P "$(nproc)" clang-tidy-22 --quiet -p "$build" \
  --extra-arg="-idirafter$libfuzzer_headers" 2>&1 |
  sed -E '/^[0-9]+ warnings? generated\.$/d; /^\[.* Processing file /d'
echo "The linters found nothing."
