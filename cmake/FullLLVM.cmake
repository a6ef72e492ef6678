# The full build: LLVM's own build of the patched tree, with assertions. It lives
# in the cache folder, so it outlasts this build folder and resumes where it
# stopped.

set(full_dir "${cache_dir}/full-${llvm_version}")
set(llvm_build "${full_dir}/build")

# LLVM's bin folder stays off the tests' PATH: its numbered clang would hide the
# system's, which they compare with.
set(llvm_tools_dir "${CMAKE_BINARY_DIR}/llvm-tools")
set(tools FileCheck count llvm-ar llvm-dwarfdump llvm-mc llvm-objcopy llvm-objdump
  llvm-readelf llvm-readobj not opt split-file)
file(MAKE_DIRECTORY "${llvm_tools_dir}")
foreach(tool IN LISTS tools)
  file(CREATE_LINK "${llvm_build}/bin/${tool}" "${llvm_tools_dir}/${tool}" SYMBOLIC)
endforeach()

set(FULL_BUILD_C_COMPILER "${CMAKE_C_COMPILER}" CACHE FILEPATH "For LLVM's build")
set(FULL_BUILD_CXX_COMPILER "${CMAKE_CXX_COMPILER}" CACHE FILEPATH
  "For LLVM's build")
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${FULL_BUILD_C_COMPILER}"
  -dumpmachine OUTPUT_VARIABLE host_triple OUTPUT_STRIP_TRAILING_WHITESPACE)

# This build is for checking, so the flags are those that finish soonest without
# making the tests slow.
set(flags -O1)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${FULL_BUILD_CXX_COMPILER}"
  --version OUTPUT_VARIABLE compiler_version)
if(compiler_version MATCHES "clang version")
  string(APPEND flags " -mllvm -fast-isel")
endif()

configure_file(cmake/PrecompileLLVM.cmake "${full_dir}" COPYONLY)
set(options
  "-DCMAKE_PROJECT_LLVM_INCLUDE=${full_dir}/PrecompileLLVM.cmake"
  -DCMAKE_BUILD_TYPE=Release
  "-DCMAKE_CXX_FLAGS_RELEASE=${flags}"
  "-DCMAKE_C_COMPILER=${FULL_BUILD_C_COMPILER}"
  "-DCMAKE_CXX_COMPILER=${FULL_BUILD_CXX_COMPILER}"
  -DLLVM_ENABLE_ASSERTIONS=ON
  -DLLVM_ENABLE_RTTI=ON
  -DLLVM_ENABLE_PROJECTS=clang
  # LLVM leaves this empty when the host's target is not built.
  "-DLLVM_DEFAULT_TARGET_TRIPLE=${host_triple}"
  -DLLVM_APPEND_VC_REV=OFF
  "-DCLANG_VENDOR=${PROJECT_NAME} ${PROJECT_VERSION}"
  -DCLANG_ENABLE_STATIC_ANALYZER=OFF)
# One with assertions takes many minutes over GCN's tables.
find_program(FULL_BUILD_TABLEGEN llvm-tblgen-${llvm_major})
if(FULL_BUILD_TABLEGEN)
  list(APPEND options "-DLLVM_TABLEGEN=${FULL_BUILD_TABLEGEN}")
endif()
if(HAS_LLD)
  list(APPEND options -DLLVM_USE_LINKER=lld)
endif()
foreach(part BENCHMARKS DOCS EXAMPLES)
  list(APPEND options -DLLVM_INCLUDE_${part}=OFF)
endforeach()
foreach(part BINDINGS LIBEDIT LIBPFM LIBXML2 WARNINGS ZLIB ZSTD)
  list(APPEND options -DLLVM_ENABLE_${part}=OFF)
endforeach()

execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${CMAKE_COMMAND}" -G Ninja
  --log-level=NOTICE -S "${llvm_tree}/llvm" -B "${llvm_build}" ${options}
  "-DLLVM_TARGETS_TO_BUILD=AMDGPU;SPIRV")

set(libraries AggressiveInstCombine Analysis AsmParser BinaryFormat BitReader
  BitstreamReader BitWriter CFGuard CGData CodeGen CodeGenTypes Core Coroutines
  DebugInfoDWARF DebugInfoDWARFLowLevel Demangle FrontendAtomic FrontendDirective
  FrontendHLSL FrontendOffloading FrontendOpenMP GlobalISel HipStdPar InstCombine
  Instrumentation ipo IRPrinter IRReader Linker MC MCParser ObjCARCOpts Object
  Passes ProfileData Remarks SandboxIR ScalarOpts SelectionDAG Support Target
  TargetParser TextAPI TransformUtils Vectorize
  # For the assembler's fuzzer.
  AMDGPUAsmParser AMDGPUCloverMC AMDGPUDesc AMDGPUInfo AMDGPUUtils MCDisassembler)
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
