# Brings the patched LLVM source up to date, and sets llvm_tree to its root.

if(R600_CLOVER_FULL_BUILD)
  set(llvm_tree "${cache_dir}/full/source")
  set(sync_command sync-full)
else()
  set(llvm_tree "${PROJECT_BINARY_DIR}/llvm-source")
  set(sync_command sync-quick)
endif()

set(llvm_sync "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/utils/llvm-tree.py")
if(LLVM_SOURCE_DIR)
  list(APPEND llvm_sync "--source=${LLVM_SOURCE_DIR}")
endif()
list(APPEND llvm_sync ${sync_command} "${llvm_tree}")

message(STATUS "Patching LLVM in ${llvm_tree}")
execute_process(COMMAND ${llvm_sync} COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sync_inputs CONFIGURE_DEPENDS
  llvm-patches/*.patch utils/llvm-tree.py utils/llvm_tree/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sync_inputs})

# Clang looks for its OpenCL headers relative to its own path.
set(resource_dir "${PROJECT_BINARY_DIR}/lib/clang/19")
foreach(header opencl-c-base.h opencl-c.h)
  configure_file("${llvm_tree}/clang/lib/Headers/${header}"
    "${resource_dir}/include/${header}" COPYONLY)
endforeach()

# Defines llvm-headers, and llvm-libraries, which also links what a program uses.
function(add_llvm_libraries)
  cmake_parse_arguments(arg "" "" "INCLUDES;ARCHIVES" ${ARGN})
  add_library(llvm-headers INTERFACE)
  target_include_directories(llvm-headers SYSTEM INTERFACE ${arg_INCLUDES})
  add_library(llvm-libraries INTERFACE)
  target_link_libraries(llvm-libraries INTERFACE llvm-headers ${arg_ARCHIVES})
endfunction()
