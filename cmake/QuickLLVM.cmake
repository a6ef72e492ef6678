# The quick build: compiles what the patches reach, and takes the rest from
# Debian's static archives of the same release. An object that is named before
# an archive replaces that archive's member.

set(LLVM_PREBUILT_DIR /usr/lib/llvm-19 CACHE PATH
  "Where llvm-19-dev and libclang-19-dev are installed")
set(llvm_tools_dir "${LLVM_PREBUILT_DIR}/bin")
set(config_header "${LLVM_PREBUILT_DIR}/include/llvm/Config/llvm-config.h")
if(EXISTS "${config_header}")
  file(STRINGS "${config_header}" is_same_release REGEX "\"19\\.1\\.7\"")
endif()
if(NOT is_same_release OR NOT EXISTS "${LLVM_PREBUILT_DIR}/lib/libclangDriver.a")
  message(FATAL_ERROR "The quick build needs llvm-19-dev and libclang-19-dev "
    "19.1.7. Run utils/quickstart.sh, or set -DR600_CLOVER_FULL_BUILD=ON.")
endif()

include("${llvm_tree}/plan.cmake")
set(backend_dir "${llvm_tree}/llvm/lib/Target/AMDGPU")
set(generated_dir "${PROJECT_BINARY_DIR}/llvm-include")

# Debian patches a few headers that its archives were built with, so only the
# headers that we change stand in front of the installed ones.
foreach(header IN LISTS PATCHED_PUBLIC_HEADERS)
  string(REGEX REPLACE "^[a-z]+/include/" "" name "${header}")
  configure_file("${llvm_tree}/${header}" "${generated_dir}/${name}" COPYONLY)
endforeach()

# Keep the other targets, the host's among them, out of the tools.
set(tool_include_dir "${PROJECT_BINARY_DIR}/llvm-tool-include")
file(READ "${config_header}" config)
string(REGEX REPLACE "#define LLVM_NATIVE_[^\n]*" "" config "${config}")
file(CONFIGURE OUTPUT "${tool_include_dir}/llvm/Config/llvm-config.h"
  CONTENT "${config}")
# Like the full build, leave out the static analyzer, which would need Z3.
file(READ "${LLVM_PREBUILT_DIR}/include/clang/Config/config.h" config)
string(REGEX REPLACE "(ARCMT|OBJC_REWRITER|STATIC_ANALYZER) 1" "\\1 0" config
  "${config}")
file(CONFIGURE OUTPUT "${tool_include_dir}/clang/Config/config.h"
  CONTENT "${config}")
foreach(kind TARGET:Targets ASM_PRINTER:AsmPrinters ASM_PARSER:AsmParsers)
  string(REPLACE ":" ";" kind "${kind}")
  list(POP_FRONT kind macro file)
  file(CONFIGURE OUTPUT "${tool_include_dir}/llvm/Config/${file}.def"
    CONTENT "LLVM_${macro}(AMDGPU)\n#undef LLVM_${macro}\n")
endforeach()

set(clover_dir "${PROJECT_SOURCE_DIR}/lib/Target/AMDGPUClover")
file(GLOB definitions "${backend_dir}/*.td" "${clover_dir}/CodeGen/*.td")
foreach(table IN LISTS CHANGED_TABLES UNCHANGED_TABLES)
  list(POP_FRONT TABLE_${table} input)
  set(tablegen "${llvm_tools_dir}/llvm-tblgen" ${TABLE_${table}}
    -I "${LLVM_PREBUILT_DIR}/include" -I "${backend_dir}" -I "${clover_dir}"
    "${backend_dir}/${input}")
  set(output "${generated_dir}/${table}")
  if(table IN_LIST CHANGED_TABLES)
    add_custom_command(OUTPUT "${output}" DEPENDS ${definitions}
      COMMAND ${tablegen} --write-if-changed -o "${output}" VERBATIM)
  else()
    # The GCN tables take minutes and are the same in every build.
    add_custom_command(OUTPUT "${output}"
      COMMAND "${PROJECT_SOURCE_DIR}/utils/run-once.sh"
        "${cache_dir}/tables-19.1.7/${table}" "${output}" ${tablegen} VERBATIM)
  endif()
  list(APPEND tables "${output}")
endforeach()
add_custom_target(llvm-tables DEPENDS ${tables})

file(GLOB llvm_archives "${LLVM_PREBUILT_DIR}/lib/libLLVM*.a")
file(GLOB clang_archives "${LLVM_PREBUILT_DIR}/lib/libclang*.a")
add_llvm_libraries(
  INCLUDES "${PROJECT_SOURCE_DIR}/include" "${generated_dir}"
    "${LLVM_PREBUILT_DIR}/include"
  ARCHIVES ${llvm_archives} z zstd)

# Compiles as Debian did: some class layouts depend on NDEBUG.
function(configure_llvm_target target)
  target_link_libraries(${target} PRIVATE llvm-libraries)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/lib/Target")
  target_compile_definitions(${target} PRIVATE NDEBUG)
  target_compile_options(${target} PRIVATE -fno-exceptions)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON)
endfunction()

list(TRANSFORM REACHED_SOURCES PREPEND "${llvm_tree}/")
set(reached_llvm ${REACHED_SOURCES})
list(FILTER reached_llvm INCLUDE REGEX "/llvm-source/llvm/")
set(reached_clang ${REACHED_SOURCES})
list(FILTER reached_clang INCLUDE REGEX "/llvm-source/clang/")

file(GLOB clover_llvm CONFIGURE_DEPENDS
  "${clover_dir}/*.cpp" "${clover_dir}/CodeGen/*.cpp" "${clover_dir}/Link/*.cpp"
  "${clover_dir}/Transforms/*.cpp" lib/TargetParser/*.cpp)
# libstdc++ 12 warns about its own stable_sort.
set_source_files_properties(${clover_llvm} PROPERTIES
  COMPILE_OPTIONS -Wno-deprecated-declarations)
add_library(patched-llvm OBJECT ${reached_llvm} ${clover_llvm}
  cmake/NoPolly.cpp)
target_include_directories(patched-llvm PRIVATE "${backend_dir}")
add_dependencies(patched-llvm llvm-tables)
configure_llvm_target(patched-llvm)

file(GLOB clover_clang CONFIGURE_DEPENDS lib/Driver/ToolChains/*.cpp)
add_library(patched-clang OBJECT ${reached_clang} ${clover_clang})
target_include_directories(patched-clang PRIVATE lib/Driver
  "${llvm_tree}/clang/lib/Driver" "${llvm_tree}/clang/lib/Basic"
  "${llvm_tree}/clang/lib/CodeGen")
configure_llvm_target(patched-clang)

function(add_patched_tool name folder)
  file(GLOB sources "${llvm_tree}/${folder}/*.cpp")
  add_executable(${name} ${sources} ${ARGN})
  target_link_libraries(${name} PRIVATE patched-llvm clover-format)
  configure_llvm_target(${name})
  target_include_directories(${name} PRIVATE "${tool_include_dir}")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -w)
  # Relocating a tool of this size would be a tenth of a small compilation.
  target_link_options(${name} PRIVATE -no-pie)
endfunction()

set_source_files_properties(${REACHED_SOURCES} PROPERTIES COMPILE_OPTIONS -w)
add_patched_tool(llc llvm/tools/llc)
set(frontend_tool "${llvm_tree}/clang/lib/FrontendTool/ExecuteCompilerInvocation.cpp")
add_patched_tool(clang clang/tools/driver cmake/ClangMain.cpp "${frontend_tool}")
target_link_libraries(clang PRIVATE patched-clang ${clang_archives})

# The built-ins are IR, so only these parts of clang decide what they hold.
file(GLOB clang_stamp CONFIGURE_DEPENDS lib/Driver/ToolChains/*)
list(APPEND clang_stamp ${reached_clang})
set(clang_target clang)
