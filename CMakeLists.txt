cmake_minimum_required(VERSION 3.25)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
include(LLVMVersion)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")

project(r600-clover VERSION 0.3.0 LANGUAGES C CXX)

option(R600_CLOVER_FULL_BUILD
  "Build LLVM and Clang entirely from source, with assertions" OFF)
option(R600_CLOVER_RUNTIME_ONLY "Build the runtime and no compiler" OFF)
option(R600_CLOVER_BUILD_TESTS "Build the tests, and the check target" OFF)
option(R600_CLOVER_ASSERTIONS "Compile our own files with assertions" OFF)
set(LLVM_SOURCE_DIR "" CACHE PATH
  "An unpatched llvm-project ${llvm_version}; by default Debian's is downloaded")
set(R600_CLOVER_CACHE_DIR "" CACHE PATH
  "Where to keep what outlasts the build folder; by default nothing does")

include(BuildSettings)
include(LLVMLibraries)
if(R600_CLOVER_RUNTIME_ONLY)
  include(PrebuiltLLVM)
  add_llvm_libraries(INCLUDES "${PROJECT_SOURCE_DIR}/include"
    "${prebuilt_include_dir}" ARCHIVES ${llvm_archives} SYSTEM z zstd)
else()
  include(LLVMSource)
  if(R600_CLOVER_FULL_BUILD)
    include(FullLLVM)
  else()
    include(QuickLLVM)
  endif()
  include(Builtins)
  add_subdirectory(clang-plugin)
endif()

include(CloverLibraries)

if(NOT R600_CLOVER_RUNTIME_ONLY)
  add_subdirectory(spirv)
endif()
add_subdirectory(runtime)
add_subdirectory(simulator)
add_subdirectory(tools)
include(Install)
if(R600_CLOVER_BUILD_TESTS)
  add_subdirectory(test)
endif()
