# Builds the plugin against the headers of the given interface library. The
# Clang that loads it provides every symbol.
function(add_clover_plugin name headers)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/*.cpp")
  set(chips "${PROJECT_SOURCE_DIR}/lib/TargetParser/CloverTargetParser.cpp")
  add_library(${name} SHARED ${sources} "${chips}")
  # Or else our clang would take its table of chips from the plugin.
  set_source_files_properties("${chips}" PROPERTIES
    COMPILE_OPTIONS -fvisibility=hidden)
  target_link_libraries(${name} PRIVATE ${headers})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/lib/Target")
  target_compile_options(${name} PRIVATE -fno-exceptions)
  target_link_options(${name} PRIVATE LINKER:-Bsymbolic-functions)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_STANDARD 17
    CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON)
endfunction()

add_clover_plugin(clover-plugin llvm-headers)

# Naming the plugin makes the linker export just what it refers to.
if(TARGET clang)
  target_link_libraries(clang PRIVATE clover-plugin)
  set_target_properties(clang PROPERTIES SKIP_BUILD_RPATH ON)
endif()
