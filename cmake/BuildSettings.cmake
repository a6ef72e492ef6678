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

# LLVM's headers lay out their classes alike with and without NDEBUG, so our
# files can have assertions beside archives that have none.
if(R600_CLOVER_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()

add_link_options(LINKER:--gc-sections LINKER:--as-needed)

# It links LLVM's archives several times as fast.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld HAS_LLD)
if(HAS_LLD)
  add_link_options(-fuse-ld=lld)
endif()

set(cache_dir "${PROJECT_BINARY_DIR}/cache")
if(R600_CLOVER_CACHE_DIR)
  set(cache_dir "${R600_CLOVER_CACHE_DIR}")
  # With relative paths, a fresh clone finds what another one compiled.
  find_program(CCACHE ccache)
  if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_DIR=${cache_dir}/ccache"
      "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
      "${CCACHE}")
  endif()
endif()

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
