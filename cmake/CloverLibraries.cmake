# The parts of lib/Target/AMDGPUClover that need no backend. The runtime and the
# tools link them, and so does the quick build's compiler.

# usage: add_clover_library(NAME FOLDER...)
function(add_clover_library name)
  list(TRANSFORM ARGN REPLACE ".+" "lib/Target/AMDGPUClover/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC lib/Target)
  target_link_libraries(${name} PUBLIC clover-chips)
  # libstdc++ 12 warns about its own stable_sort.
  target_compile_options(${name} PRIVATE -Wno-deprecated-declarations)
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17)
endfunction()

add_library(clover-chips STATIC lib/TargetParser/CloverTargetParser.cpp)
target_link_libraries(clover-chips PUBLIC llvm-libraries)
set_target_properties(clover-chips PROPERTIES CXX_STANDARD 17)

add_clover_library(clover-format Format)
add_clover_library(clover-instructions ISA)
add_clover_library(clover-support Support)
if(R600_CLOVER_RUNTIME_ONLY)
  return()
endif()

add_clover_library(clover-codegen CodeGen/Analysis CodeGen/IR CodeGen/Passes)
add_clover_library(clover-ir Instrument Link Lower Optimize Pipeline Prepare Utils)
target_link_libraries(clover-ir PUBLIC clover-codegen clover-format)
foreach(library clover-codegen clover-ir)
  target_compile_options(${library} PRIVATE -fno-exceptions)
endforeach()
