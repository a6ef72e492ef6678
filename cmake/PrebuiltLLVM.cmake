# Finds an installed LLVM of our release, with its static archives. Sets
# prebuilt_include_dir and prebuilt_library_dir.

if(NOT LLVM_PREBUILT_DIR)
  find_program(llvm_config NAMES llvm-config-${llvm_major} llvm-config NO_CACHE)
  if(llvm_config)
    execute_process(COMMAND "${llvm_config}" --prefix
      OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  set(LLVM_PREBUILT_DIR "${llvm_prefix}" CACHE PATH
    "Where LLVM's and Clang's static archives and headers are installed" FORCE)
endif()

set(prebuilt_include_dir "${LLVM_PREBUILT_DIR}/include")
set(config_header "${prebuilt_include_dir}/llvm/Config/llvm-config.h")
if(EXISTS "${config_header}")
  file(STRINGS "${config_header}" is_same_release REGEX "\"${llvm_version}\"")
endif()
file(GLOB support_archive "${LLVM_PREBUILT_DIR}/lib*/libLLVMSupport.a")
if(NOT is_same_release OR NOT support_archive)
  message(FATAL_ERROR "'${LLVM_PREBUILT_DIR}' has no static archives of LLVM "
    "${llvm_version}. Run utils/quickstart.sh, or set -DLLVM_PREBUILT_DIR=DIR, "
    "or set -DR600_CLOVER_FULL_BUILD=ON.")
endif()
list(GET support_archive 0 support_archive)
cmake_path(GET support_archive PARENT_PATH prebuilt_library_dir)
file(GLOB llvm_archives "${prebuilt_library_dir}/libLLVM*.a")
