# shellcheck shell=bash
# Sourced by the other scripts: reads their options, installs and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/r600-clover
# shellcheck source=llvm-patches/base.conf
source "$root/llvm-patches/base.conf"
llvm=${llvm_version%%.*}

# Debian's Python sees the modules that apt installs. LLVM's sources build
# fastest with Clang.
cmake_options=(
  "-DR600_CLOVER_CACHE_DIR=$cache" -DPython3_EXECUTABLE=/usr/bin/python3
)
compilers=("CC=clang-$llvm" "CXX=clang++-$llvm")

build_packages=(
  ccache "clang-$llvm" cmake dpkg-dev file g++ git "libclang-$llvm-dev" libdrm-dev
  libhwy-dev libzstd-dev "lld-$llvm" "llvm-$llvm-dev" "llvm-$llvm-tools"
  ninja-build ocl-icd-opencl-dev pkgconf python3 spirv-headers spirv-tools xz-utils
  zlib1g-dev
)

read_options() {
  for option in "$@"; do
    case $option in
      --full)
        build=$root/build-full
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

apt_get() {
  local as_root=()
  if ! command -v apt-get >/dev/null; then
    echo "$0: this needs Debian 12 or 13; see docs/building.md" >&2
    exit 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing ${missing[*]}"
  apt_get update
  apt_get install --no-install-recommends "${missing[@]}"
}

# usage: install_numbered NAME NUMBER...
# Installs the first package NAME-NUMBER that this release of Debian has, and
# sets installed_number.
install_numbered() {
  local name=$1 number
  shift
  # A container may come with no lists of packages.
  [[ $(apt-get indextargets 2>/dev/null) ]] || apt_get update
  for number in "$@"; do
    if apt-cache show "$name-$number" 2>/dev/null | grep '^Package:' >/dev/null; then
      install_packages "$name-$number"
      # shellcheck disable=SC2034
      installed_number=$number
      return
    fi
  done
  echo "$0: Debian has no $name-N for N in $*; try apt-get update" >&2
  exit 1
}

# Takes the packages that are needed besides those of the build.
build_project() {
  install_packages "${build_packages[@]}" "$@"
  # A folder that was configured for another LLVM has that one's paths.
  [[ -d $build/lib/clang/$llvm ]] || rm -rf "$build"/{CMakeCache.txt,lib/clang}
  env "${compilers[@]}" cmake -G Ninja -S "$root" -B "$build" "${cmake_options[@]}"
  cmake --build "$build" --parallel "$(nproc)"
}
