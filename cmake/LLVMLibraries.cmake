# Defines llvm-headers, and llvm-libraries, which also links what a program uses.
function(add_llvm_libraries)
  cmake_parse_arguments(arg "" "" "INCLUDES;ARCHIVES;SYSTEM" ${ARGN})
  add_library(llvm-headers INTERFACE)
  target_include_directories(llvm-headers SYSTEM INTERFACE ${arg_INCLUDES})
  add_library(llvm-libraries INTERFACE)
  # The archives depend on each other in cycles.
  list(JOIN arg_ARCHIVES "," archives)
  target_link_libraries(llvm-libraries INTERFACE llvm-headers
    "$<LINK_GROUP:RESCAN,${archives}>" ${arg_SYSTEM})
endfunction()
