add_compile_definitions(R600_CLOVER_VERSION="${PROJECT_VERSION}")

add_library(clover-tool STATIC SourceLines.cpp Tool.cpp)
target_include_directories(clover-tool PUBLIC .)
target_link_libraries(clover-tool PUBLIC clover-format llvm-libraries)

function(add_tool name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE clover-tool ${ARGN})
endfunction()

add_tool(clover-objdump clover-timing)
add_tool(clover-prof clover-common)
add_tool(clover-run clover-api clover-simulator)
add_tool(clover-vgpu clover-vgpu-settings)
add_dependencies(clover-vgpu clover-vgpu-preload)
if(NOT R600_CLOVER_RUNTIME_ONLY)
  add_tool(clover-link clover-spirv-reader)
  # It runs in each build from SPIR or SPIR-V, so it is to start quickly.
  target_link_options(clover-link PRIVATE -no-pie -static-libstdc++ -static-libgcc)
  add_tool(clover-opt clover-codegen)
  find_package(SPIRV-Tools-opt REQUIRED)
  add_tool(clover-spirv clover-spirv-reader clover-support SPIRV-Tools-opt)
endif()

# The self-test needs no compiler, so its kernels are built for every chip. The
# build that has none takes them from the repository.
add_tool(clover-selftest clover-api clover-simulator-loader)
set(binary "${PROJECT_BINARY_DIR}/lib/selftest.clover")
set(kept "${CMAKE_CURRENT_SOURCE_DIR}/clover-selftest/prebuilt.clover")
if(R600_CLOVER_RUNTIME_ONLY)
  configure_file("${kept}" "${binary}" COPYONLY)
  return()
endif()
file(GLOB kernels CONFIGURE_DEPENDS clover-selftest/*.cl)
add_custom_command(OUTPUT "${binary}"
  COMMAND "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang" -target r600-clover
    -mcpu=cypress,barts,caicos,cayman,cedar,juniper,redwood,sumo,turks
    -fplugin-arg-clover-no-checks -Wno-clover-mesa -Werror ${kernels} -o "${binary}"
  DEPENDS ${kernels} ${builtin_archives} builtins clover-link clover-plugin
  COMMENT "Building the self-test's kernels" VERBATIM)
target_sources(clover-selftest PRIVATE "${binary}")
add_custom_target(update-selftest-kernels
  COMMAND "${CMAKE_COMMAND}" -E copy "${binary}" "${kept}"
  DEPENDS clover-selftest VERBATIM)
