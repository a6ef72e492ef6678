add_compile_definitions(R600_CLOVER_VERSION="${PROJECT_VERSION}")

# usage: add_layer(NAME [USES layer...] [LINKS library...])
# Makes a library of a folder. It fails to build if it includes another layer
# than those that it uses.
function(add_layer name)
  cmake_parse_arguments(arg "" "" "USES;LINKS" ${ARGN})
  file(GLOB files CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  set(checker "${PROJECT_SOURCE_DIR}/cmake/CheckLayer.cmake")
  list(JOIN arg_USES "," allowed)
  add_custom_command(OUTPUT ${name}.checked
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name}"
      -DALLOWED=${allowed} -P "${checker}"
    COMMAND "${CMAKE_COMMAND}" -E touch ${name}.checked
    DEPENDS ${files} "${checker}" VERBATIM)

  list(FILTER files EXCLUDE REGEX "/LoadSimulator.cpp$")
  add_library(clover-${name} STATIC ${files} ${name}.checked)
  set_target_properties(clover-${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(clover-${name} PUBLIC .)
  list(TRANSFORM arg_USES PREPEND clover-)
  target_link_libraries(clover-${name} PUBLIC ${arg_USES} ${arg_LINKS})
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(drm REQUIRED IMPORTED_TARGET GLOBAL libdrm)

add_layer(common LINKS clover-format clover-instructions)
add_layer(hardware LINKS clover-instructions)
add_layer(winsys USES common LINKS PkgConfig::drm)
add_layer(pipe USES common)
add_layer(driver USES pipe winsys hardware common)
add_layer(compiler USES common LINKS clover-support)
add_layer(objects USES pipe compiler common LINKS clover-driver)
add_layer(api USES objects compiler common)
target_compile_definitions(clover-objects PUBLIC CL_TARGET_OPENCL_VERSION=300
  CL_NO_PROTOTYPES CL_USE_DEPRECATED_OPENCL_1_0_APIS
  CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)
# Each handle points to the API's dispatch table.
target_link_libraries(clover-objects INTERFACE clover-api)

# A program links either this or the simulator.
add_library(clover-simulator-loader OBJECT winsys/LoadSimulator.cpp)
target_link_libraries(clover-simulator-loader PUBLIC clover-winsys)

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/api/Exports.map")
add_library(r600clover SHARED $<TARGET_OBJECTS:clover-api>)
target_link_libraries(r600clover PRIVATE clover-api clover-simulator-loader)
# Its threads outlive a dlclose.
target_link_options(r600clover PRIVATE "LINKER:--version-script=${exports}"
  LINKER:-Bsymbolic LINKER:-z,defs LINKER:-z,nodelete)
set_target_properties(r600clover PROPERTIES LINK_DEPENDS "${exports}")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/etc/OpenCL/vendors/r600-clover.icd"
  CONTENT "$<TARGET_FILE:r600clover>\n")
