# Sets llvm_version and llvm_major to the release that the patches apply to.

set(base_file "${CMAKE_CURRENT_LIST_DIR}/../llvm-patches/base.conf")
file(STRINGS "${base_file}" llvm_version REGEX "^llvm_version=")
string(REGEX MATCH "([0-9]+)[.0-9]+" llvm_version "${llvm_version}")
set(llvm_major "${CMAKE_MATCH_1}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${base_file}")
