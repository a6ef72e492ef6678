# Fails if a file includes a header from a folder that its layer may not use.
# usage: cmake -DFOLDER=DIR -DALLOWED=name,... -P CheckLayer.cmake

cmake_minimum_required(VERSION 3.25)
cmake_path(GET FOLDER FILENAME layer)
string(REPLACE "," ";" allowed "${layer},${ALLOWED},AMDGPUClover,llvm")
file(GLOB files "${FOLDER}/*.cpp" "${FOLDER}/*.h")
foreach(file IN LISTS files)
  file(STRINGS "${file}" includes REGEX "^#include \"")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^/]*).*" "\\1" used "${line}")
    if(NOT used IN_LIST allowed)
      message(SEND_ERROR "${file}: the layer ${layer} may not have ${line}")
    endif()
  endforeach()
endforeach()
