#!/usr/bin/env bash
# Runs the linters on all of our own code. It needs a build with the tests.
set -euo pipefail
# shellcheck source=utils/set-up.sh
source "$(dirname "$0")/set-up.sh"
read_options "$@"
install_packages clang-format-19 clang-tidy-19 flake8 mypy shellcheck
cd "$root"

each() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

each '*.c' '*.cpp' '*.h' '*.inc' 'lib/*.cl' | xargs -0 clang-format-19 --dry-run -Werror
each '*.sh' .ci/run | xargs -0 shellcheck
each '*.py' | xargs -0 /usr/bin/flake8
each 'utils/*.py' | xargs -0 /usr/bin/mypy --strict
each '*.cpp' | xargs -0 -n 4 -P "$(nproc)" clang-tidy-19 --quiet -p "$build" 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
echo "The linters found nothing."
