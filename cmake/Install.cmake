# The installed tree and the packages. All goes to lib/r600-clover, laid out as
# in the build folder; bin gets links whose names shadow nothing.

include(CMakePackageConfigHelpers)
set(package "${PROJECT_BINARY_DIR}/lib/cmake/R600Clover")
configure_file(cmake/R600CloverConfig.cmake "${package}/R600CloverConfig.cmake"
  COPYONLY)
write_basic_package_version_file("${package}/R600CloverConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion)

set(home lib/r600-clover)
set(staging "${PROJECT_BINARY_DIR}/staging")
file(MAKE_DIRECTORY "${staging}")

function(install_link folder name target component)
  file(CREATE_LINK "../${home}/${folder}/${target}" "${staging}/${name}" SYMBOLIC)
  install(FILES "${staging}/${name}" DESTINATION ${folder}
    COMPONENT ${component})
endfunction()

install(TARGETS r600clover DESTINATION ${home}/lib COMPONENT runtime)
install_link(lib libr600clover.so libr600clover.so runtime)
# With no path in it, this file stays right when the tree is moved.
file(WRITE "${staging}/r600-clover.icd" "libr600clover.so\n")
install(CODE "
  string(REGEX REPLACE \"/usr$\" \"\" root \"\${CMAKE_INSTALL_PREFIX}\")
  file(INSTALL [[${staging}/r600-clover.icd]]
    DESTINATION \"\${root}/etc/OpenCL/vendors\")" COMPONENT runtime)
install(FILES LICENSE.txt DESTINATION share/doc/r600-clover-runtime
  RENAME copyright COMPONENT runtime)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME toolchain)
foreach(tool clang llc)
  install(PROGRAMS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${tool}"
    DESTINATION ${home}/bin)
  install_link(bin r600-clover-${tool} ${tool} toolchain)
endforeach()
foreach(tool clover-objdump clover-run clover-spirv clover-vgpu)
  install(TARGETS ${tool} DESTINATION ${home}/bin)
  install_link(bin ${tool} ${tool} toolchain)
endforeach()
install(TARGETS clover-plugin DESTINATION ${home}/lib)
install(TARGETS clover-vgpu-preload DESTINATION ${home}/lib/vgpu)
install(DIRECTORY "${resource_dir}" DESTINATION ${home}/lib/clang)
install(DIRECTORY "${package}" DESTINATION lib/cmake)
install(DIRECTORY docs examples DESTINATION share/doc/r600-clover-toolchain)
install(FILES README.md LICENSE.txt DESTINATION share/doc/r600-clover-toolchain)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The r600-clover project <patches@r600-clover.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "OpenCL for Radeon HD 5000 and 6000 GPUs")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
  "The OpenCL runtime and the software card. It runs binaries with no compiler.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_TOOLCHAIN_DESCRIPTION
  "Clang and llc for the r600-clover target, and the clover tools.")
set(CPACK_DEBIAN_TOOLCHAIN_PACKAGE_DEPENDS
  "r600-clover-runtime (= ${PROJECT_VERSION}), clang-15, llvm-spirv-15, spirv-tools")
include(CPack)
