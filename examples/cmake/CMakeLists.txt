cmake_minimum_required(VERSION 3.21)
project(squares C)

find_package(OpenCL REQUIRED)
find_package(R600Clover REQUIRED)

add_executable(squares main.c)
target_link_libraries(squares PRIVATE OpenCL::OpenCL)
r600_clover_add_kernels(squares SOURCES squares.cl)
