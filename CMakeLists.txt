cmake_minimum_required(VERSION 3.25)

# LLVM's sources build fastest, and match Debian's archives best, with Clang 19.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_C_COMPILER clang-19 REQUIRED)
  find_program(CMAKE_CXX_COMPILER clang++-19 REQUIRED)
endif()
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")

project(r600-clover VERSION 0.1.0 LANGUAGES C CXX)

option(R600_CLOVER_FULL_BUILD
  "Build LLVM and Clang entirely from source, with assertions" OFF)
option(R600_CLOVER_BUILD_TESTS "Build the tests, and the check target" OFF)
set(LLVM_SOURCE_DIR "" CACHE PATH
  "An unpatched llvm-project 19.1.7; by default Debian's is downloaded")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(BuildSettings)
include(LLVMSource)
if(R600_CLOVER_FULL_BUILD)
  include(FullLLVM)
else()
  include(QuickLLVM)
endif()
include(Builtins)

# The one reader and writer of the format, for the runtime and the tools.
file(GLOB format_sources CONFIGURE_DEPENDS lib/Target/AMDGPUClover/Format/*.cpp)
add_library(clover-format STATIC ${format_sources})
target_include_directories(clover-format PUBLIC lib/Target)
target_link_libraries(clover-format PUBLIC llvm-libraries)
set_target_properties(clover-format PROPERTIES CXX_STANDARD 17)

add_subdirectory(clang-plugin)
add_subdirectory(runtime)
add_subdirectory(tools)
include(Install)
if(R600_CLOVER_BUILD_TESTS)
  add_subdirectory(test)
endif()
