# Builds what the tests need, and the check target, which runs them all.

find_package(GTest REQUIRED)
find_file(LIT lit.py PATHS /usr/lib/llvm-19/build/utils/lit
  NO_DEFAULT_PATH REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/lib")

set(runtime "${PROJECT_SOURCE_DIR}/runtime")
add_subdirectory(Fuzz)
add_subdirectory(Unit)

add_executable(TripleTests "${llvm_tree}/llvm/unittests/TargetParser/TripleTest.cpp"
  "${llvm_tree}/llvm/lib/TargetParser/Triple.cpp")
target_compile_options(TripleTests PRIVATE -O0 -w)
target_link_libraries(TripleTests PRIVATE llvm-libraries GTest::gtest_main)

if(R600_CLOVER_FULL_BUILD)
  # Debian's Clang has no assertions, and so some other class layouts.
  add_library(debian-headers INTERFACE)
  target_include_directories(debian-headers SYSTEM INTERFACE
    "${PROJECT_SOURCE_DIR}/include" /usr/lib/llvm-19/include)
  add_clover_plugin(debian-plugin debian-headers)
  set(debian_plugin "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/debian-plugin.so")
else()
  add_patched_tool(opt llvm/tools/opt)
  set(debian_plugin "${PROJECT_BINARY_DIR}/lib/clover-plugin.so")
endif()

foreach(suite . Unit Upstream)
  set(lit_config "${CMAKE_CURRENT_SOURCE_DIR}/${suite}/lit.cfg.py")
  configure_file(lit.site.cfg.py.in "suites/${suite}/lit.site.cfg.py" @ONLY)
  list(APPEND suites "suites/${suite}")
endforeach()

add_custom_target(check
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/utils/check.py"
    "${LIT}" ${suites}
  USES_TERMINAL VERBATIM)
