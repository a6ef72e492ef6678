# shellcheck shell=bash
# Sourced by the other scripts: reads their options, installs and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cmake_options=()

build_packages=(
  ccache clang-15 clang-19 cmake dpkg-dev file g++ git libclang-19-dev libdrm-dev
  libhwy-dev libzstd-dev lld-19 llvm-15-dev llvm-19-dev llvm-19-tools
  llvm-spirv-15 ninja-build ocl-icd-opencl-dev pkgconf python3 spirv-tools
  xz-utils zlib1g-dev
)

read_options() {
  for option in "$@"; do
    case $option in
      --full)
        build=$root/build-full
        build_packages+=(clang-22)
        cmake_options+=(-DR600_CLOVER_FULL_BUILD=ON)
        ;;
      -D*) cmake_options+=("$option") ;;
      *)
        echo "usage: $0 [--full] [-DNAME=VALUE]..."
        echo "  --full  build LLVM and Clang entirely from source, in build-full"
        [[ $option == --help || $option == -h ]] && exit 0
        exit 2
        ;;
    esac
  done
}

install_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "$0: this needs Debian 12; see docs/building.md" >&2
    exit 1
  fi
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}"
}

# Takes the packages that are needed besides those of the build.
build_project() {
  install_packages "${build_packages[@]}" "$@"
  cmake -G Ninja -S "$root" -B "$build" "${cmake_options[@]}"
  cmake --build "$build" --parallel "$(nproc)"
}
