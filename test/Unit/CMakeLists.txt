include_directories("${PROJECT_SOURCE_DIR}/tools")

function(add_unit_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
endfunction()

# What kernels do to their own buffers is not a sanitizer's business, so the
# shader core comes from the plain build.
function(add_sanitized_runtime kind)
  set(patterns api common compiler driver objects pipe winsys ../simulator/winsys)
  list(TRANSFORM patterns REPLACE ".+" "${runtime}/\\0/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/LoadSimulator.cpp$")
  set(card "${PROJECT_SOURCE_DIR}/simulator/card")
  add_library(runtime-${kind} OBJECT ${sources} "${card}/Card.cpp"
    "${card}/Dispatcher.cpp" "${card}/Memory.cpp")
  target_link_libraries(runtime-${kind} PUBLIC clover-api clover-card)
  target_compile_definitions(runtime-${kind} PRIVATE R600_CLOVER_VERSION="test")
  target_compile_options(runtime-${kind} PRIVATE -O0)
  # A sanitizer cannot map its memory under an emulator.
  if(NOT CMAKE_CROSSCOMPILING)
    target_compile_options(runtime-${kind} PUBLIC -fsanitize=${kind} -g1)
    target_link_options(runtime-${kind} PUBLIC -fsanitize=${kind})
  endif()
endfunction()

add_unit_test(CardTests
  SOURCES Batches.cpp CodeRules.cpp LaunchRules.cpp Pacing.cpp Screen.cpp
    StateRules.cpp StreamRules.cpp Timing.cpp
  LIBRARIES clover-driver clover-simulator)
add_unit_test(RuntimeTests SOURCES Binaries.cpp Cache.cpp Caching.cpp
  LIBRARIES clover-api clover-simulator)
add_unit_test(scenarios SOURCES Scenarios.cpp
  LIBRARIES clover-api clover-simulator clover-vgpu-settings)

add_sanitized_runtime(thread)
add_sanitized_runtime(address)
set(queue_tests Buffers.cpp Queues.cpp Threads.cpp)
add_unit_test(ApiTests SOURCES Api.cpp ${queue_tests} LIBRARIES runtime-thread)
add_unit_test(AddressTests SOURCES ${queue_tests} LIBRARIES runtime-address)
add_unit_test(scenarios-asan SOURCES Scenarios.cpp
  LIBRARIES runtime-address clover-vgpu-settings)
