add_compile_definitions(R600_CLOVER_VERSION="${PROJECT_VERSION}")

find_package(PkgConfig REQUIRED)
pkg_check_modules(drm REQUIRED IMPORTED_TARGET libdrm)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)

# Makes a static library of a folder.
function(add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(clover-${name} STATIC ${sources})
  target_include_directories(clover-${name} PUBLIC .)
  target_link_libraries(clover-${name} PUBLIC ${ARGN})
endfunction()

# This one has only headers.
add_library(clover-isa INTERFACE)
target_include_directories(clover-isa INTERFACE .)
target_link_libraries(clover-isa INTERFACE clover-instructions)

add_layer(timing clover-isa)

add_layer(card clover-timing PkgConfig::hwy)
# A multiplication and an addition must round twice, as they do on the card.
target_compile_options(clover-card PRIVATE -ffp-contract=off -fno-math-errno)
# The card needs to know the length of a vector, which SVE leaves open.
target_compile_definitions(clover-card PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

add_layer(pipe clover-card PkgConfig::drm)

add_layer(opencl clover-pipe clover-format)
target_compile_definitions(clover-opencl PUBLIC CL_TARGET_OPENCL_VERSION=300
  CL_NO_PROTOTYPES CL_USE_DEPRECATED_OPENCL_1_0_APIS
  CL_USE_DEPRECATED_OPENCL_1_1_APIS CL_USE_DEPRECATED_OPENCL_1_2_APIS)

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/opencl/Exports.map")
add_library(r600clover SHARED)
target_sources(r600clover PRIVATE $<TARGET_OBJECTS:clover-opencl>)
target_link_libraries(r600clover PRIVATE clover-opencl)
# Its threads outlive a dlclose.
target_link_options(r600clover PRIVATE "LINKER:--version-script=${exports}"
  LINKER:-Bsymbolic LINKER:-z,defs LINKER:-z,nodelete)
set_target_properties(r600clover PROPERTIES LINK_DEPENDS "${exports}")
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/etc/OpenCL/vendors/r600-clover.icd"
  CONTENT "$<TARGET_FILE:r600clover>\n")

add_library(clover-vgpu-settings STATIC vgpu/Settings.cpp)
target_link_libraries(clover-vgpu-settings PUBLIC clover-isa)

file(GLOB sources CONFIGURE_DEPENDS vgpu/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Settings.cpp$")
add_library(clover-vgpu-preload MODULE ${sources})
target_include_directories(clover-vgpu-preload PRIVATE ${drm_INCLUDE_DIRS})
target_link_libraries(clover-vgpu-preload PRIVATE clover-card clover-vgpu-settings)
# The program may have an LLVM of its own.
target_link_options(clover-vgpu-preload PRIVATE LINKER:-z,defs
  LINKER:--exclude-libs,ALL)
# clover-vgpu puts this folder on the loader's path.
set_target_properties(clover-vgpu-preload PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/vgpu")
