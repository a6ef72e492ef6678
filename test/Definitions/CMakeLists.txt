# Fails to build if anything is defined twice. A linker says nothing about two
# classes of one name, nor about a function that is in two archives: it picks one.

# usage: check_definitions(NAME FOLDERS folder... LIBRARIES library...)
function(check_definitions name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LIBRARIES" ${ARGN})
  list(TRANSFORM arg_FOLDERS REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.h")
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${arg_FOLDERS})
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"")
  list(JOIN headers "\n" text)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${text}\n")

  list(TRANSFORM arg_LIBRARIES REPLACE ".+" "$<TARGET_OBJECTS:\\0>"
    OUTPUT_VARIABLE objects)
  add_library(${name} MODULE "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" ${objects})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
endfunction()

set(shared clover-chips clover-format clover-instructions clover-support)
check_definitions(compiler-definitions FOLDERS include lib/Target
  LIBRARIES ${shared} clover-codegen clover-ir)
target_include_directories(compiler-definitions SYSTEM PRIVATE "${backend_dir}")
add_dependencies(compiler-definitions llvm-tables)

check_definitions(runtime-definitions
  FOLDERS lib/Target/AMDGPUClover/Format lib/Target/AMDGPUClover/ISA runtime simulator
  LIBRARIES ${shared} clover-api clover-card clover-common clover-compiler
    clover-driver clover-objects clover-pipe clover-simulator clover-timing
    clover-winsys)
