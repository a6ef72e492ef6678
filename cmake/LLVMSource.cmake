# Brings the patched LLVM source up to date, and sets llvm_tree to its root.

if(R600_CLOVER_FULL_BUILD)
  set(llvm_tree "${cache_dir}/full-${llvm_version}/source")
  set(sync_command sync-full)
else()
  set(llvm_tree "${PROJECT_BINARY_DIR}/llvm-source-${llvm_version}")
  set(sync_command sync-quick)
endif()

set(llvm_sync "${CMAKE_COMMAND}" -E env "R600_CLOVER_BUILD_CACHE=${cache_dir}"
  "${Python3_EXECUTABLE}" -B "${PROJECT_SOURCE_DIR}/utils/llvm-tree.py")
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
set(resource_dir "${PROJECT_BINARY_DIR}/lib/clang/${llvm_major}")
foreach(header opencl-c-base.h opencl-c.h)
  configure_file("${llvm_tree}/clang/lib/Headers/${header}"
    "${resource_dir}/include/${header}" COPYONLY)
endforeach()
