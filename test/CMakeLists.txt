# Builds what the tests need, and the check target, which runs them all.

find_package(GTest REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/lib")

set(runtime "${PROJECT_SOURCE_DIR}/runtime")
add_subdirectory(Unit)
if(R600_CLOVER_RUNTIME_ONLY)
  set(run env R600_CLOVER_DEVICE=software ${CMAKE_CROSSCOMPILING_EMULATOR})
  add_custom_target(check COMMAND ${run} $<TARGET_FILE:CardTests>
    COMMAND ${run} $<TARGET_FILE:RuntimeTests> COMMAND ${run} $<TARGET_FILE:ApiTests>
    USES_TERMINAL VERBATIM)
  return()
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_subdirectory(Fuzz)
else()
  message(WARNING "The tests in test/Fuzz will fail: libFuzzer needs Clang.")
endif()

# The system's own compilers, which the tests compare with and take SPIR from.
find_program(STOCK_CLANG NAMES clang-${llvm_major} clang REQUIRED)
foreach(major RANGE 15 ${llvm_major})
  list(APPEND old_clangs clang-${major})
endforeach()
find_program(OLDEST_CLANG NAMES ${old_clangs} clang REQUIRED)

# The portable built-ins, for the sanitized sweep. A conversion out of range is
# no fault in OpenCL C.
set(host_builtins "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/builtins-host.a")
add_builtin_archive("${host_builtins}" host
  "/(common|conversion|geometric|integer|math|relational|shared)/|^integer/|tgamma|^subnormal"
  COMPILE "${STOCK_CLANG}" -O0 -fPIC -ffunction-sections -Dinline=static
    -Xclang -cl-ext=-cl_khr_fp16,-__opencl_c_generic_address_space
    -Xclang -cl-ext=-__opencl_c_pipes,-__opencl_c_device_enqueue
    -fsanitize=undefined -fno-sanitize=float-cast-overflow)
add_custom_target(builtins-host ALL DEPENDS "${host_builtins}")

add_executable(TripleTests "${llvm_tree}/llvm/unittests/TargetParser/TripleTest.cpp"
  "${llvm_tree}/llvm/lib/TargetParser/Triple.cpp")
target_compile_options(TripleTests PRIVATE -O0 -w
  "-include${CMAKE_CURRENT_SOURCE_DIR}/Upstream/PrintFormatted.h")
target_link_libraries(TripleTests PRIVATE llvm-libraries GTest::gmock
  GTest::gtest_main)

if(R600_CLOVER_FULL_BUILD)
  # For its llvm-ar.
  add_dependencies(builtins-host llvm)
  # The system's Clang has no assertions, and so some other class layouts.
  include(PrebuiltLLVM)
  add_library(debian-headers INTERFACE)
  target_include_directories(debian-headers SYSTEM INTERFACE
    "${PROJECT_SOURCE_DIR}/include" "${prebuilt_include_dir}")
  add_clover_plugin(debian-plugin debian-headers)
  set(debian_plugin "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/debian-plugin.so")
else()
  add_subdirectory(Definitions)
  add_patched_tool(opt llvm/tools/opt)
  add_patched_tool(llvm-mc llvm/tools/llvm-mc)
  set(debian_plugin "${PROJECT_BINARY_DIR}/lib/clover-plugin.so")
endif()

foreach(suite . Unit Upstream)
  set(lit_config "${CMAKE_CURRENT_SOURCE_DIR}/${suite}/lit.cfg.py")
  configure_file(lit.site.cfg.py.in "suites/${suite}/lit.site.cfg.py" @ONLY)
  list(APPEND suites "suites/${suite}")
endforeach()

add_custom_target(check
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/utils/check.py"
    "${llvm_tree}/llvm/utils/lit/lit.py" ${suites}
  USES_TERMINAL VERBATIM)
