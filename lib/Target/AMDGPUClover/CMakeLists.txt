# How LLVM's own build sees this folder. The quick build compiles the same files.
include_directories(..)

# These files use the backend's own headers, so they join its library.
file(GLOB sources CONFIGURE_DEPENDS CodeGen/MIR/*.cpp)
target_sources(LLVMAMDGPUCodeGen PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY LLVMAMDGPUCodeGen
  PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/..")

file(GLOB sources CONFIGURE_DEPENDS Assembly/*.cpp Format/*.cpp ISA/*.cpp
  MC/*.cpp)
add_llvm_component_library(LLVMAMDGPUCloverMC
  ${sources}

  LINK_COMPONENTS
  MC
  MCParser
  Object
  Support
  TargetParser

  ADD_TO_COMPONENT
  AMDGPU
  )

file(GLOB sources CONFIGURE_DEPENDS CodeGen/Analysis/*.cpp CodeGen/IR/*.cpp
  CodeGen/Passes/*.cpp Instrument/*.cpp Link/*.cpp Lower/*.cpp Optimize/*.cpp
  Pipeline/*.cpp Prepare/*.cpp Utils/*.cpp)
add_llvm_component_library(LLVMAMDGPUClover
  ${sources}

  DEPENDS
  intrinsics_gen

  LINK_COMPONENTS
  AMDGPUCloverMC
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

  ADD_TO_COMPONENT
  AMDGPU
  )
