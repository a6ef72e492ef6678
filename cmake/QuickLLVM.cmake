# The quick build: compiles what the patches reach, and takes the rest from
# Debian's static archives of the same release. An object that is named before
# an archive replaces that archive's member.

include(PrebuiltLLVM)
set(llvm_tools_dir "${LLVM_PREBUILT_DIR}/bin")
if(NOT EXISTS "${prebuilt_library_dir}/libclangDriver.a")
  message(FATAL_ERROR "'${prebuilt_library_dir}' lacks Clang's static archives. "
    "Run utils/quickstart.sh, or set -DR600_CLOVER_FULL_BUILD=ON.")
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
file(READ "${prebuilt_include_dir}/clang/Config/config.h" config)
string(REGEX REPLACE "(OBJC_REWRITER|STATIC_ANALYZER) 1" "\\1 0" config
  "${config}")
file(CONFIGURE OUTPUT "${tool_include_dir}/clang/Config/config.h"
  CONTENT "${config}")
# Clang looks for its resources under the name that its archives were built with.
string(REGEX MATCH "LIBDIR_BASENAME \"([^\"]+)" unused "${config}")
set(clang_library_name "${CMAKE_MATCH_1}")
if(NOT clang_library_name STREQUAL "lib")
  file(CREATE_LINK lib "${PROJECT_BINARY_DIR}/${clang_library_name}" SYMBOLIC)
endif()
foreach(kind TARGET:Targets ASM_PRINTER:AsmPrinters ASM_PARSER:AsmParsers
    DISASSEMBLER:Disassemblers)
  string(REPLACE ":" ";" kind "${kind}")
  list(POP_FRONT kind macro file)
  set(entries "LLVM_${macro}(AMDGPU)\n")
  if(macro MATCHES "TARGET|PRINTER")
    string(APPEND entries "#ifdef WITH_SPIRV\nLLVM_${macro}(SPIRV)\n#endif\n")
  endif()
  file(CONFIGURE OUTPUT "${tool_include_dir}/llvm/Config/${file}.def"
    CONTENT "${entries}#undef LLVM_${macro}\n")
endforeach()

set(clover_dir "${PROJECT_SOURCE_DIR}/lib/Target/AMDGPUClover")
file(GLOB definitions "${backend_dir}/*.td" "${clover_dir}/CodeGen/MIR/*.td")
foreach(table IN LISTS CHANGED_TABLES UNCHANGED_TABLES)
  list(POP_FRONT TABLE_${table} input)
  set(tablegen "${llvm_tools_dir}/llvm-tblgen" ${TABLE_${table}}
    -I "${prebuilt_include_dir}" -I "${backend_dir}" -I "${clover_dir}"
    "${backend_dir}/${input}")
  set(output "${generated_dir}/${table}")
  if(table IN_LIST CHANGED_TABLES)
    # A table of registers only includes its parts, which change without it.
    set(parts)
    if(table MATCHES "^(.*RegisterInfo)\\.inc$")
      set(parts Enums.inc Header.inc MCDesc.inc TargetDesc.inc)
      list(TRANSFORM parts PREPEND "${generated_dir}/${CMAKE_MATCH_1}")
    endif()
    add_custom_command(OUTPUT "${output}" ${parts} DEPENDS ${definitions}
      COMMAND ${tablegen} --write-if-changed -o "${output}" VERBATIM)
  else()
    # The GCN tables take minutes and are the same in every build.
    add_custom_command(OUTPUT "${output}"
      COMMAND "${PROJECT_SOURCE_DIR}/cmake/run-once.sh"
        "${cache_dir}/tables-${llvm_version}/${table}" "${generated_dir}"
        ${tablegen} -o ${table} VERBATIM)
  endif()
  list(APPEND tables "${output}")
endforeach()
add_custom_target(llvm-tables DEPENDS ${tables})

file(GLOB clang_archives "${prebuilt_library_dir}/libclang*.a")
add_llvm_libraries(
  INCLUDES "${PROJECT_SOURCE_DIR}/include" "${generated_dir}"
    "${prebuilt_include_dir}"
  ARCHIVES ${llvm_archives} SYSTEM z zstd)

# Compiles as Debian did.
set(llvm_source_options -w -DNDEBUG)
function(configure_llvm_target target)
  target_link_libraries(${target} PRIVATE llvm-libraries)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/lib/Target")
  target_compile_options(${target} PRIVATE -fno-exceptions)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON)
endfunction()

foreach(part llvm clang)
  set(reached_${part} ${REACHED_SOURCES})
  list(FILTER reached_${part} INCLUDE REGEX "^${part}/")
  list(TRANSFORM reached_${part} PREPEND "${llvm_tree}/")
  set_source_files_properties(${reached_${part}} PROPERTIES
    COMPILE_OPTIONS "${llvm_source_options}")
endforeach()

file(GLOB clover_llvm CONFIGURE_DEPENDS
  "${clover_dir}/CodeGen/MIR/*.cpp" "${clover_dir}/MC/*.cpp"
  "${clover_dir}/Assembly/*.cpp")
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
  target_link_libraries(${name} PRIVATE patched-llvm clover-ir clover-codegen
    clover-instructions)
  configure_llvm_target(${name})
  target_include_directories(${name} PRIVATE "${tool_include_dir}")
  set_source_files_properties(${sources} PROPERTIES
    COMPILE_OPTIONS "${llvm_source_options}")
  # Relocating a tool of this size would be a tenth of a small compilation.
  target_link_options(${name} PRIVATE -no-pie)
endfunction()

add_patched_tool(llc llvm/tools/llc cmake/LLCVersion.cpp)
set_source_files_properties(cmake/LLCVersion.cpp PROPERTIES
  COMPILE_DEFINITIONS "R600_CLOVER_VERSION=\"${PROJECT_VERSION}\"")
# For clover-spirv.
target_compile_definitions(llc PRIVATE WITH_SPIRV)
set(frontend_tool "${llvm_tree}/clang/lib/FrontendTool/ExecuteCompilerInvocation.cpp")
# It names our release, where Debian's names Debian.
set(version "${llvm_tree}/clang/lib/Basic/Version.cpp")
file(CONFIGURE OUTPUT version/VCSVersion.inc CONTENT "")
set_source_files_properties("${version}" PROPERTIES
  COMPILE_DEFINITIONS "CLANG_VENDOR=\"${PROJECT_NAME} ${PROJECT_VERSION} \""
  INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/version")
add_patched_tool(clang clang/tools/driver cmake/ClangMain.cpp "${frontend_tool}"
  "${version}")
list(JOIN clang_archives "," clang_archives)
target_link_libraries(clang PRIVATE patched-clang
  "$<LINK_GROUP:RESCAN,${clang_archives}>")

# The built-ins are IR, so only these parts of clang decide what they hold.
file(GLOB clang_stamp CONFIGURE_DEPENDS lib/Driver/ToolChains/*
  lib/Target/AMDGPUClover/Prepare/CloverGuardUnspecified.cpp)
list(APPEND clang_stamp ${reached_clang})
set(clang_target clang)
