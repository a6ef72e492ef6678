# The full build: LLVM's own build of the patched tree, with assertions. It lives
# in the cache folder, so it outlasts this build folder and resumes where it
# stopped.

set(llvm_build "${cache_dir}/full/build")

# LLVM's bin folder stays off the tests' PATH: its clang-19 would hide Debian's,
# which they compare with.
set(llvm_tools_dir "${CMAKE_BINARY_DIR}/llvm-tools")
set(tools FileCheck count llvm-ar llvm-dwarfdump llvm-mc llvm-readelf llvm-readobj
  not opt split-file)
file(MAKE_DIRECTORY "${llvm_tools_dir}")
foreach(tool IN LISTS tools)
  file(CREATE_LINK "${llvm_build}/bin/${tool}" "${llvm_tools_dir}/${tool}" SYMBOLIC)
endforeach()

find_program(FULL_BUILD_C_COMPILER clang-22 REQUIRED)
find_program(FULL_BUILD_CXX_COMPILER clang++-22 REQUIRED)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${FULL_BUILD_C_COMPILER}"
  -dumpmachine OUTPUT_VARIABLE host_triple OUTPUT_STRIP_TRAILING_WHITESPACE)

configure_file(cmake/PrecompileLLVM.cmake "${cache_dir}/full" COPYONLY)
set(options
  "-DCMAKE_PROJECT_LLVM_INCLUDE=${cache_dir}/full/PrecompileLLVM.cmake"
  -DCMAKE_BUILD_TYPE=Release
  # This build is for checking, so the flags and the compiler are those that
  # finish soonest without making the tests slow.
  "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -mllvm -fast-isel"
  "-DCMAKE_C_COMPILER=${FULL_BUILD_C_COMPILER}"
  "-DCMAKE_CXX_COMPILER=${FULL_BUILD_CXX_COMPILER}"
  -DLLVM_USE_LINKER=lld-19
  -DLLVM_ENABLE_ASSERTIONS=ON
  -DLLVM_ENABLE_RTTI=ON
  -DLLVM_ENABLE_PROJECTS=clang
  -DLLVM_TARGETS_TO_BUILD=AMDGPU
  # LLVM leaves this empty when the host's target is not built.
  "-DLLVM_DEFAULT_TARGET_TRIPLE=${host_triple}"
  -DLLVM_APPEND_VC_REV=OFF
  -DCLANG_ENABLE_ARCMT=OFF
  -DCLANG_ENABLE_STATIC_ANALYZER=OFF)
foreach(part BENCHMARKS DOCS EXAMPLES)
  list(APPEND options -DLLVM_INCLUDE_${part}=OFF)
endforeach()
foreach(part BINDINGS LIBEDIT LIBPFM LIBXML2 WARNINGS ZLIB ZSTD)
  list(APPEND options -DLLVM_ENABLE_${part}=OFF)
endforeach()

execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${CMAKE_COMMAND}" -G Ninja
  --log-level=NOTICE -S "${llvm_tree}/llvm" -B "${llvm_build}" ${options})

set(libraries BinaryFormat BitReader BitstreamReader Core DebugInfoDWARF Demangle IRReader
  AsmParser MC MCParser Object Remarks Support TargetParser TextAPI)
list(TRANSFORM libraries REPLACE ".+" "libLLVM\\0.a")
set(bin "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set(archive_dir "${CMAKE_BINARY_DIR}/llvm-archives")
list(TRANSFORM libraries PREPEND "${llvm_build}/lib/" OUTPUT_VARIABLE cached_archives)
list(TRANSFORM libraries PREPEND "${archive_dir}/" OUTPUT_VARIABLE archives)

# Ninja deletes a target's byproducts when it is interrupted or told to clean, so
# they are copies, not the cache's own files.
add_custom_target(llvm ALL
  COMMAND ${llvm_sync}
  COMMAND "${CMAKE_COMMAND}" --build "${llvm_build}" --target clang llc ${tools}
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different
    "${llvm_build}/bin/clang" "${llvm_build}/bin/llc" "${bin}"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${cached_archives} "${archive_dir}"
  BYPRODUCTS ${archives} "${bin}/clang" "${bin}/llc"
  USES_TERMINAL VERBATIM)
file(MAKE_DIRECTORY "${bin}" "${archive_dir}")

add_llvm_libraries(
  INCLUDES "${llvm_build}/include" "${llvm_tree}/llvm/include"
    "${llvm_build}/tools/clang/include" "${llvm_tree}/clang/include"
  ARCHIVES ${archives})
# Some class layouts depend on NDEBUG.
target_compile_options(llvm-headers INTERFACE -UNDEBUG)
add_dependencies(llvm-headers llvm)
set(clang_stamp "${bin}/clang")
set(clang_target llvm)
