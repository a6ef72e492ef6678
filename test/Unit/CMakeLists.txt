function(add_unit_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
endfunction()

add_unit_test(CardTests SOURCES CodeRules.cpp LaunchRules.cpp StreamRules.cpp
  LIBRARIES clover-pipe)
add_unit_test(RuntimeTests SOURCES Binaries.cpp Cache.cpp
  LIBRARIES clover-opencl)

# The API's tests run under ThreadSanitizer. What kernels do to their own
# buffers is not its business, so the shader core comes from the plain build.
file(GLOB sources CONFIGURE_DEPENDS "${runtime}/opencl/*.cpp" "${runtime}/pipe/*.cpp")
list(APPEND sources "${runtime}/card/Card.cpp" "${runtime}/card/Dispatcher.cpp"
  "${runtime}/card/Memory.cpp")
add_unit_test(ApiTests SOURCES Api.cpp Threads.cpp ${sources}
  LIBRARIES clover-opencl)
target_compile_definitions(ApiTests PRIVATE R600_CLOVER_VERSION="test")
# The sanitizer cannot map its memory under an emulator.
if(NOT CMAKE_CROSSCOMPILING)
  target_compile_options(ApiTests PRIVATE -fsanitize=thread -g1)
  target_link_options(ApiTests PRIVATE -fsanitize=thread)
endif()
