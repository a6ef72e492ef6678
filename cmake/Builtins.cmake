# Compiles the OpenCL C built-ins with our clang, into bitcode archives.

set(libclc "${llvm_tree}/libclc")
set(builtins_dir "${PROJECT_BINARY_DIR}/builtins")
set(our_builtins "${PROJECT_SOURCE_DIR}/lib/Target/AMDGPUClover/Builtins")

# As in libclc's own build, the first folder that lists a name provides it.
file(GLOB_RECURSE builtin_names CONFIGURE_DEPENDS RELATIVE "${our_builtins}"
  "${our_builtins}/*.cl")
list(TRANSFORM builtin_names PREPEND "${our_builtins}/"
  OUTPUT_VARIABLE builtin_sources)
foreach(folder r600 amdgpu generic)
  file(STRINGS "${libclc}/${folder}/lib/SOURCES" names)
  foreach(name IN LISTS names)
    # The one .ll file serves the subnormal_config.cl that we replace.
    if(NOT name IN_LIST builtin_names AND name MATCHES "\\.cl$")
      list(APPEND builtin_names "${name}")
      list(APPEND builtin_sources "${libclc}/${folder}/lib/${name}")
    endif()
  endforeach()
endforeach()

add_custom_command(OUTPUT "${builtins_dir}/convert.cl"
  COMMAND "${Python3_EXECUTABLE}" "${libclc}/generic/lib/gen_convert.py"
    > "${builtins_dir}/convert.cl"
  DEPENDS "${libclc}/generic/lib/gen_convert.py" VERBATIM)
list(APPEND builtin_names convert.cl)
list(APPEND builtin_sources "${builtins_dir}/convert.cl")

# One archive serves the chips with FMA, and one the others.
foreach(chip cypress cedar)
  set(members)
  foreach(name source IN ZIP_LISTS builtin_names builtin_sources)
    string(REPLACE "/" "-" member "${name}.bc")
    set(member "${builtins_dir}/${chip}/${member}")
    cmake_path(GET source PARENT_PATH folder)
    set(headers -cl-no-stdinc -D__CLC_INTERNAL -DCLC_R600
      -I "${libclc}/generic/include" -I "${folder}" -w)
    cmake_path(IS_PREFIX our_builtins "${source}" is_ours)
    if(is_ours)
      set(headers -Wall -Werror)
    endif()
    if(name MATCHES "^opencl-c-3/")
      list(APPEND headers -cl-std=CL3.0)
    endif()
    add_custom_command(OUTPUT "${member}"
      COMMAND "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang" -target r600-clover
        -mcpu=${chip} -O2 -nostdlib -fno-builtin ${headers}
        -MD -MF "${member}.d" -emit-llvm -c "${source}" -o "${member}"
      DEPENDS "${source}" ${clang_stamp} DEPFILE "${member}.d"
      COMMENT "Building ${name} for ${chip}" VERBATIM)
    list(APPEND members "${member}")
  endforeach()

  set(archive "${resource_dir}/lib/r600-clover/builtins-${chip}.a")
  file(MAKE_DIRECTORY "${builtins_dir}/${chip}" "${resource_dir}/lib/r600-clover")
  add_custom_command(OUTPUT "${archive}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${llvm_tools_dir}/llvm-ar" qcsD "${archive}" ${members}
    DEPENDS ${members} VERBATIM)
  list(APPEND builtin_archives "${archive}")
endforeach()
add_custom_target(builtins ALL DEPENDS ${builtin_archives})
add_dependencies(builtins ${clang_target})
