# Reads SPIR-V. It stands outside LLVM's tree, since it needs Khronos's library.

find_package(SPIRV-Tools REQUIRED GLOBAL)
find_file(OPENCL_STD_GRAMMAR extinst.opencl.std.100.grammar.json
  PATH_SUFFIXES spirv/unified1 REQUIRED)

file(READ "${OPENCL_STD_GRAMMAR}" grammar)
string(REGEX MATCHALL "\"opname\" *: *\"[a-z0-9_]+\",[ \n]*\"opcode\" *: *[0-9]+"
  instructions "${grammar}")
list(TRANSFORM instructions REPLACE ".*(\"[a-z0-9_]+\"),.*[ :]([0-9]+)" "{\\2, \\1},")
list(JOIN instructions "\n" names)
file(CONFIGURE OUTPUT OpenCLStdNames.inc CONTENT "${names}\n")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clover-spirv-reader STATIC ${sources})
target_include_directories(clover-spirv-reader
  PUBLIC "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(clover-spirv-reader PUBLIC clover-ir SPIRV-Tools-static)
