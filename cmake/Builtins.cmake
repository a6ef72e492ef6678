# Compiles the OpenCL C built-ins with our clang, into bitcode archives.

set(libclc "${llvm_tree}/libclc")
set(builtins_dir "${PROJECT_BINARY_DIR}/builtins")
set(our_builtins "${PROJECT_SOURCE_DIR}/lib/Target/AMDGPUClover/Builtins")

file(GLOB_RECURSE builtin_names CONFIGURE_DEPENDS RELATIVE "${our_builtins}"
  "${our_builtins}/*.cl")
list(TRANSFORM builtin_names PREPEND "${our_builtins}/"
  OUTPUT_VARIABLE builtin_sources)

# Of libclc we take the generic code alone: its OpenCL functions, and the layer
# that they call. These files have what ours define, or what we do not offer.
set(left_out
  "^subnormal_" "^workitem/" "/wait_group_events" "[/_]tgamma"
  "^integer/m(ad|ul)24"
  "[/_]bit(field|_reverse)" "clc_rsqrt" "clc_half_(exp|log|recip|rsqrt|sqrt)"
  "clc_native_(exp|log|log10|rsqrt)\\.cl" "_atomic_(flag|load|store)"
  "/atomic_(compare_exchange|exchange|fetch|flag|init|load|store)")
list(JOIN left_out "|" left_out)
foreach(layer opencl clc)
  file(STRINGS "${libclc}/${layer}/lib/generic/SOURCES" names)
  list(FILTER names EXCLUDE REGEX "${left_out}")
  foreach(name IN LISTS names)
    list(APPEND builtin_names "${layer}/${name}")
    list(APPEND builtin_sources "${libclc}/${layer}/lib/generic/${name}")
  endforeach()
endforeach()

# Compiles the built-ins whose names match `pattern` into `archive`, by way of
# a folder called `variant`.
function(add_builtin_archive archive variant pattern)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "COMPILE;DEPENDS")
  set(members)
  foreach(name source IN ZIP_LISTS builtin_names builtin_sources)
    if(NOT name MATCHES "${pattern}")
      continue()
    endif()
    string(REPLACE "/" "-" member "${name}.o")
    set(member "${builtins_dir}/${variant}/${member}")
    cmake_path(GET source PARENT_PATH folder)
    set(flags -Wall -Werror)
    if(name MATCHES "^(opencl|clc)/")
      set(flags -w -DCLC_R600 -I "${folder}" -I "${libclc}/clc/include"
        -I "${libclc}/opencl/include")
    endif()
    if(name MATCHES "^clc/")
      list(APPEND flags -cl-no-stdinc)
    endif()
    if(name MATCHES "^(generic|opencl-c-3|opencl|clc)/")
      list(APPEND flags -cl-std=CL3.0)
    endif()
    if(name MATCHES "^generic/")
      list(APPEND flags -Xclang -cl-ext=+__opencl_c_generic_address_space)
    endif()
    if(name MATCHES "native")
      list(APPEND flags -fapprox-func)
    endif()
    add_custom_command(OUTPUT "${member}"
      COMMAND ${arg_COMPILE} -fno-builtin -fdiscard-value-names ${flags}
        -MD -MF "${member}.d" -c "${source}" -o "${member}"
      DEPENDS "${source}" ${arg_DEPENDS} DEPFILE "${member}.d"
      COMMENT "Building ${name} for ${variant}" VERBATIM)
    list(APPEND members "${member}")
  endforeach()

  cmake_path(GET archive PARENT_PATH folder)
  file(MAKE_DIRECTORY "${builtins_dir}/${variant}" "${folder}")
  add_custom_command(OUTPUT "${archive}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${llvm_tools_dir}/llvm-ar" qcsD "${archive}" ${members}
    DEPENDS ${members} VERBATIM)
endfunction()

# One archive serves the chips with FMA, and one the others. libclc relies on
# signed sums that wrap, and its patches mend only those that have been seen to.
foreach(chip cypress cedar)
  set(archive "${resource_dir}/lib/r600-clover/builtins-${chip}.a")
  add_builtin_archive("${archive}" ${chip} "."
    COMPILE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang" -target r600-clover
      -mcpu=${chip} -O2 -fwrapv -nostdlib -emit-llvm
    DEPENDS ${clang_stamp})
  list(APPEND builtin_archives "${archive}")
endforeach()
add_custom_target(builtins ALL DEPENDS ${builtin_archives})
add_dependencies(builtins ${clang_target})
