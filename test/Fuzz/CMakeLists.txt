add_compile_options(-O1 -gline-tables-only -fno-sanitize-recover=all
  -fsanitize=fuzzer-no-link,address,undefined)
add_link_options(-fsanitize=fuzzer,address,undefined)
include_directories("${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/lib/Target"
  "${PROJECT_SOURCE_DIR}/tools")

file(GLOB isa CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/lib/Target/AMDGPUClover/ISA/*.cpp")
add_library(fuzzed-isa OBJECT ${isa})
target_link_libraries(fuzzed-isa PUBLIC clover-chips)
add_executable(fuzz-decoder Decoder.cpp)
target_link_libraries(fuzz-decoder PRIVATE fuzzed-isa)

file(GLOB format_sources CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/lib/Target/AMDGPUClover/Format/*.cpp")
add_executable(fuzz-container Container.cpp ${format_sources})
target_link_libraries(fuzz-container PRIVATE clover-chips)

# Arithmetic touches only fixed rows, and is slow to compile: it comes from the
# plain build.
set(patterns runtime/driver simulator/card simulator/checker simulator/linux
  simulator/ops simulator/timing simulator/translator)
list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp")
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX AluOps)
add_executable(fuzz-card Card.cpp ${sources})
target_link_libraries(fuzz-card PRIVATE fuzzed-isa clover-winsys clover-simulator)

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/spirv/*.cpp")
add_executable(fuzz-spirv Spirv.cpp ${sources})
target_compile_options(fuzz-spirv PRIVATE -O0 -UNDEBUG -fno-sanitize=vptr)
target_compile_definitions(fuzz-spirv PRIVATE
  BUILTINS="${resource_dir}/lib/r600-clover/builtins-cypress.a")
target_link_libraries(fuzz-spirv PRIVATE clover-spirv-reader)

file(GLOB sources CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/lib/Target/AMDGPUClover/Assembly/*.cpp")
add_executable(fuzz-assembler Assembler.cpp ${sources})
target_compile_options(fuzz-assembler PRIVATE -O0 -fno-sanitize=vptr)
set_target_properties(fuzz-assembler PROPERTIES CXX_STANDARD 17)
target_link_libraries(fuzz-assembler PRIVATE fuzzed-isa clover-ir)
if(NOT R600_CLOVER_FULL_BUILD)
  target_sources(fuzz-assembler PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:patched-llvm>,EXCLUDE,/AMDGPUClover/Assembly/>")
endif()
