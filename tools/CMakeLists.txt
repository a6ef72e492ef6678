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
  target_link_options(clover-link PRIVATE -no-pie)
  add_tool(clover-opt clover-codegen)
  find_package(SPIRV-Tools-opt REQUIRED)
  add_tool(clover-spirv clover-spirv-reader clover-support SPIRV-Tools-opt)
  add_tool(clover-selftest clover-api clover-simulator-loader)

  # The self-test needs no compiler, so its kernels are built for every chip.
  file(GLOB kernels CONFIGURE_DEPENDS clover-selftest/*.cl)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/selftest")
  foreach(chip barts caicos cayman cedar cypress juniper redwood sumo turks)
    set(binary "${PROJECT_BINARY_DIR}/lib/selftest/${chip}.clover")
    add_custom_command(OUTPUT "${binary}"
      COMMAND "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang" -target r600-clover
        -mcpu=${chip} -fplugin-arg-clover-no-checks -Wno-clover-mesa -Werror ${kernels} -o "${binary}"
      DEPENDS ${kernels} ${builtin_archives} builtins clover-plugin
      COMMENT "Building the self-test's kernels for ${chip}" VERBATIM)
    target_sources(clover-selftest PRIVATE "${binary}")
  endforeach()
endif()
