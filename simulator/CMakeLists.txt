find_package(PkgConfig REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)

# usage: add_part(NAME FOLDERS folder... LINKS library...)
function(add_part name)
  cmake_parse_arguments(arg "" "" "FOLDERS;LINKS" ${ARGN})
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_library(clover-${name} STATIC ${sources})
  target_include_directories(clover-${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(clover-${name} PUBLIC ${arg_LINKS})
endfunction()

add_part(timing FOLDERS timing LINKS clover-common)
add_part(card FOLDERS card checker linux ops translator
  LINKS clover-timing PkgConfig::hwy)
# A multiplication and an addition must round twice, as they do on the card.
target_compile_options(clover-card PRIVATE -ffp-contract=off -fno-math-errno)
# The card needs to know the length of a vector, which SVE leaves open.
target_compile_definitions(clover-card PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
add_part(simulator FOLDERS winsys LINKS clover-card)

add_library(r600clover-simulator MODULE Export.cpp)
target_link_libraries(r600clover-simulator PRIVATE clover-simulator)

add_library(clover-vgpu-settings STATIC vgpu/Settings.cpp)
target_include_directories(clover-vgpu-settings PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(clover-vgpu-settings PUBLIC clover-common)

file(GLOB sources CONFIGURE_DEPENDS vgpu/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Settings.cpp$")
add_library(clover-vgpu-preload MODULE ${sources})
target_include_directories(clover-vgpu-preload PRIVATE ${drm_INCLUDE_DIRS})
target_link_libraries(clover-vgpu-preload PRIVATE clover-card clover-vgpu-settings)
# clover-vgpu puts this folder on the loader's path.
set_target_properties(clover-vgpu-preload PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/vgpu")

# The program may have an LLVM of its own.
foreach(library r600clover-simulator clover-vgpu-preload)
  target_link_options(${library} PRIVATE LINKER:-z,defs LINKER:--exclude-libs,ALL)
endforeach()
