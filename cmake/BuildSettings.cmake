# Settings for everything that this project compiles.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -ffunction-sections -fdata-sections)

# LLVM's archives depend on each other in cycles, which lld resolves by itself.
find_program(LLD ld.lld-19 REQUIRED)
add_link_options(-fuse-ld=lld "--ld-path=${LLD}" -Wl,--gc-sections
  -Wl,--as-needed)

# utils/llvm-tree.py keeps its downloads in the same place.
if("$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(cache_dir "$ENV{HOME}/.cache/r600-clover")
else()
  set(cache_dir "$ENV{XDG_CACHE_HOME}/r600-clover")
endif()

# With relative paths, a fresh clone finds what another one compiled.
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_DIR=${cache_dir}/ccache"
    "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
    "${CCACHE}")
endif()

# Debian's, which sees the modules that apt installs.
set(Python3_ROOT_DIR /usr)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
