# The package of r600-clover, in a build folder or an installed tree.
#
#   r600_clover_add_kernels(<target> SOURCES <file>... [PROGRAM <name>]
#                           [CHIP <name>] [OPTIONS <option>...])
#
# For each NAME.cl or NAME.s, the target can include NAME.cl.h, which embeds the
# binary. That is also left in <target>.kernels/NAME.clover. With PROGRAM, all
# files are linked into one program of that name.

find_program(R600Clover_CLANG clang NO_DEFAULT_PATH NO_CACHE REQUIRED PATHS
  "${CMAKE_CURRENT_LIST_DIR}/../../r600-clover/bin"
  "${CMAKE_CURRENT_LIST_DIR}/../../../bin")
if(NOT TARGET R600Clover::clang)
  add_executable(R600Clover::clang IMPORTED GLOBAL)
  set_target_properties(R600Clover::clang PROPERTIES
    IMPORTED_LOCATION "${R600Clover_CLANG}")
endif()

function(_r600_clover_add_program target name chip options sources)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels/${name}")
  # Assembly names its own chip.
  if(NOT chip AND NOT sources MATCHES "\\.[sS]$")
    set(chip any)
  endif()
  if(chip)
    list(PREPEND options "-mcpu=${chip}")
  endif()
  set(clang R600Clover::clang -target r600-clover ${options})

  set(preprocessed ${sources})
  list(FILTER preprocessed EXCLUDE REGEX "\\.(s|spv|spir|bc|ll|o|a)$")
  set(list_headers)
  set(depfile)
  if(preprocessed)
    set(list_headers COMMAND ${clang} -w -Qunused-arguments -M -MQ "${stem}.cl.h"
      ${preprocessed} > "${stem}.d")
    set(depfile DEPFILE "${stem}.d")
  endif()
  add_custom_command(OUTPUT "${stem}.cl.h" "${stem}.clover"
    COMMAND ${clang} ${sources} -o "${stem}.clover"
      "-fplugin-arg-clover-header=${stem}.cl.h"
    ${list_headers}
    DEPENDS ${sources} R600Clover::clang ${depfile}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building OpenCL kernels ${name}.clover" VERBATIM)
  target_sources(${target} PRIVATE "${stem}.cl.h")
endfunction()

function(r600_clover_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "CHIP;PROGRAM" "SOURCES;OPTIONS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "r600_clover_add_kernels takes <target> "
      "SOURCES <file>... [PROGRAM <name>] [CHIP <name>] [OPTIONS <option>...]")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
  file(MAKE_DIRECTORY "${folder}")
  target_include_directories(${target} PRIVATE "${folder}")

  set(sources)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    list(APPEND sources "${source}")
    if(NOT arg_PROGRAM)
      _r600_clover_add_program(${target} "${name}" "${arg_CHIP}" "${arg_OPTIONS}"
        "${source}")
    endif()
  endforeach()
  if(arg_PROGRAM)
    _r600_clover_add_program(${target} "${arg_PROGRAM}" "${arg_CHIP}"
      "${arg_OPTIONS}" "${sources}")
  endif()
endfunction()
