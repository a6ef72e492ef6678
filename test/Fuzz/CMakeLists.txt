add_compile_options(-O1 -gline-tables-only -fno-sanitize-recover=all
  -fsanitize=fuzzer-no-link,address,undefined)
add_link_options(-fsanitize=fuzzer,address,undefined)
include_directories("${runtime}" "${PROJECT_SOURCE_DIR}/lib/Target")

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
file(GLOB card CONFIGURE_DEPENDS "${runtime}/card/*.cpp" "${runtime}/timing/*.cpp")
list(FILTER card EXCLUDE REGEX AluOps)
file(GLOB pipe CONFIGURE_DEPENDS "${runtime}/pipe/*.cpp")
list(FILTER pipe EXCLUDE REGEX "Winsys.cpp$")
add_executable(fuzz-card Card.cpp ${card} ${pipe})
target_link_libraries(fuzz-card PRIVATE fuzzed-isa clover-card)
