# The installed tree and the packages. All goes to LIBDIR/r600-clover, laid out
# as in the build folder; bin gets links whose names shadow nothing.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package "${PROJECT_BINARY_DIR}/lib/cmake/R600Clover")
configure_file(cmake/R600CloverConfig.cmake "${package}/R600CloverConfig.cmake"
  COPYONLY)
write_basic_package_version_file("${package}/R600CloverConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion)

# The tree can be moved, so all paths are relative to the prefix.
foreach(kind BINDIR LIBDIR)
  file(RELATIVE_PATH ${kind} "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_${kind}}")
endforeach()
set(home "${LIBDIR}/r600-clover")
set(staging "${PROJECT_BINARY_DIR}/staging")
file(MAKE_DIRECTORY "${staging}")

function(install_link folder name target component)
  file(RELATIVE_PATH target "/${folder}" "/${home}/${target}")
  file(CREATE_LINK "${target}" "${staging}/${name}" SYMBOLIC)
  install(FILES "${staging}/${name}" DESTINATION ${folder}
    COMPONENT ${component})
endfunction()

install(TARGETS r600clover DESTINATION ${home}/lib COMPONENT runtime)
install_link(${LIBDIR} libr600clover.so lib/libr600clover.so runtime)
# With no path in it, this file stays right when the tree is moved.
file(WRITE "${staging}/r600-clover.icd" "libr600clover.so\n")
install(CODE "
  string(REGEX REPLACE \"/usr$\" \"\" root \"\${CMAKE_INSTALL_PREFIX}\")
  file(INSTALL [[${staging}/r600-clover.icd]]
    DESTINATION \"\${root}/etc/OpenCL/vendors\")" COMPONENT runtime)
install(FILES LICENSE.txt DESTINATION share/doc/r600-clover-runtime
  RENAME copyright COMPONENT runtime)
install(TARGETS clover-selftest DESTINATION ${home}/bin COMPONENT runtime)
install_link(${BINDIR} clover-selftest bin/clover-selftest runtime)
install(FILES "${PROJECT_BINARY_DIR}/lib/selftest.clover" DESTINATION ${home}/lib
  COMPONENT runtime)

install(TARGETS r600clover-simulator DESTINATION ${home}/lib COMPONENT simulator)
install(TARGETS clover-vgpu-preload DESTINATION ${home}/lib/vgpu COMPONENT simulator)
install(TARGETS clover-vgpu DESTINATION ${home}/bin COMPONENT simulator)
install_link(${BINDIR} clover-vgpu bin/clover-vgpu simulator)
install(FILES LICENSE.txt DESTINATION share/doc/r600-clover-simulator
  RENAME copyright COMPONENT simulator)

if(R600_CLOVER_RUNTIME_ONLY)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME toolchain)
foreach(tool clang llc)
  install(PROGRAMS "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${tool}"
    DESTINATION ${home}/bin)
  install_link(${BINDIR} r600-clover-${tool} bin/${tool} toolchain)
endforeach()
foreach(tool clover-link clover-objdump clover-opt clover-prof clover-run
    clover-spirv)
  install(TARGETS ${tool} DESTINATION ${home}/bin)
  install_link(${BINDIR} ${tool} bin/${tool} toolchain)
endforeach()
install(TARGETS clover-plugin DESTINATION ${home}/lib)
install(DIRECTORY "${resource_dir}" DESTINATION ${home}/lib/clang)
if(clang_library_name AND NOT clang_library_name STREQUAL "lib")
  install_link(${home} ${clang_library_name} lib toolchain)
endif()
install(DIRECTORY "${package}" DESTINATION ${LIBDIR}/cmake)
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
  "The OpenCL runtime. It runs binaries on a Radeon, with no compiler.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_SIMULATOR_DESCRIPTION
  "The software card, on which the runtime works where there is no Radeon.")
set(CPACK_DEBIAN_SIMULATOR_PACKAGE_DEPENDS "r600-clover-runtime (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_TOOLCHAIN_DESCRIPTION
  "Clang and llc for the r600-clover target, and the clover tools.")
set(CPACK_DEBIAN_TOOLCHAIN_PACKAGE_DEPENDS "r600-clover-simulator (= ${PROJECT_VERSION})")
include(CPack)
