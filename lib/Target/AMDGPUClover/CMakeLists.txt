# How LLVM's own build sees this folder. The quick build compiles the same files.
include_directories(..)

# These files use the backend's own headers, so they join its library.
file(GLOB sources CONFIGURE_DEPENDS CodeGen/*.cpp)
target_sources(LLVMAMDGPUCodeGen PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY LLVMAMDGPUCodeGen
  PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/..")

file(GLOB sources CONFIGURE_DEPENDS *.cpp Format/*.cpp Link/*.cpp
  Transforms/*.cpp)

add_llvm_component_library(LLVMAMDGPUClover
  ${sources}

  DEPENDS
  intrinsics_gen

  LINK_COMPONENTS
  Analysis
  BitReader
  BitWriter
  CodeGen
  Core
  Demangle
  IPO
  IRReader
  Linker
  MC
  Object
  Passes
  Scalar
  Support
  Target
  TargetParser
  TransformUtils
  Vectorize

  ADD_TO_COMPONENT
  AMDGPU
  )
