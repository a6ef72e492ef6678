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

# Debian's SPIR-V translator is that of LLVM 15, and reads no newer IR.
find_path(LLVM15_INCLUDE_DIR llvm/Pass.h PATHS /usr/lib/llvm-15/include
  NO_DEFAULT_PATH REQUIRED)
find_library(LLVM15_LIBRARY LLVM-15 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS clover-spirv/*.cpp)
add_executable(clover-spirv ${sources} Tool.cpp)
target_include_directories(clover-spirv PRIVATE .)
target_include_directories(clover-spirv SYSTEM PRIVATE "${LLVM15_INCLUDE_DIR}")
target_link_libraries(clover-spirv PRIVATE "${LLVM15_LIBRARY}")
