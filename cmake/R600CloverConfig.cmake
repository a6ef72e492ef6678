# The package of r600-clover, in a build folder or an installed tree.
#
#   r600_clover_add_kernels(<target> SOURCES <file>... [CHIP <name>]
#                           [OPTIONS <option>...])
#
# For each NAME.cl, the target can include NAME.cl.h, which embeds the binary.
# That is also left in <target>.kernels/NAME.clover.

find_program(R600Clover_CLANG clang NO_DEFAULT_PATH NO_CACHE REQUIRED PATHS
  "${CMAKE_CURRENT_LIST_DIR}/../../r600-clover/bin"
  "${CMAKE_CURRENT_LIST_DIR}/../../../bin")
if(NOT TARGET R600Clover::clang)
  add_executable(R600Clover::clang IMPORTED GLOBAL)
  set_target_properties(R600Clover::clang PROPERTIES
    IMPORTED_LOCATION "${R600Clover_CLANG}")
endif()

function(r600_clover_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" CHIP "SOURCES;OPTIONS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "r600_clover_add_kernels takes <target> "
      "SOURCES <file>... [CHIP <name>] [OPTIONS <option>...]")
  endif()
  if(arg_CHIP)
    list(PREPEND arg_OPTIONS "-mcpu=${arg_CHIP}")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
  file(MAKE_DIRECTORY "${folder}")
  target_include_directories(${target} PRIVATE "${folder}")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    set(stem "${folder}/${name}")
    add_custom_command(OUTPUT "${stem}.cl.h" "${stem}.clover"
      COMMAND R600Clover::clang -target r600-clover ${arg_OPTIONS} "${source}"
        -o "${stem}.clover" "-fplugin-arg-clover-header=${stem}.cl.h"
        -MD -MF "${stem}.d" -MQ "${stem}.cl.h"
      DEPENDS "${source}" R600Clover::clang DEPFILE "${stem}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Building OpenCL kernels ${name}.clover" VERBATIM)
    target_sources(${target} PRIVATE "${stem}.cl.h")
  endforeach()
endfunction()
