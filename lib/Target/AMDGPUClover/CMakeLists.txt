# How LLVM's own build sees this folder. The quick build compiles the same files.
file(GLOB sources CONFIGURE_DEPENDS *.cpp Format/*.cpp)

add_llvm_component_library(LLVMAMDGPUClover
  ${sources}

  DEPENDS
  intrinsics_gen

  LINK_COMPONENTS
  Analysis
  BitReader
  Core
  Demangle
  IPO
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
