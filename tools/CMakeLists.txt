add_compile_definitions(R600_CLOVER_VERSION="${PROJECT_VERSION}")

add_library(clover-tool STATIC Tool.cpp)
target_include_directories(clover-tool PUBLIC .)
target_link_libraries(clover-tool PUBLIC llvm-libraries)

function(add_tool name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE clover-tool ${ARGN})
endfunction()

add_tool(clover-objdump clover-format clover-isa)
add_tool(clover-run clover-opencl)
add_tool(clover-vgpu clover-isa)
add_dependencies(clover-vgpu clover-vgpu-preload)
if(NOT R600_CLOVER_RUNTIME_ONLY)
  add_tool(clover-spirv clover-format)
  target_sources(clover-spirv PRIVATE
    ../lib/Target/AMDGPUClover/Link/CloverInitializers.cpp)
endif()
