// Launches a kernel through its generated header.

#define CL_TARGET_OPENCL_VERSION 120
#include "squares.cl.h"
#include <stdio.h>

int main(void) {
  cl_platform_id Platform;
  cl_device_id Device;
  if (clGetPlatformIDs(1, &Platform, NULL) ||
      clGetDeviceIDs(Platform, CL_DEVICE_TYPE_GPU, 1, &Device, NULL)) {
    fputs("squares: there is no OpenCL GPU\n", stderr);
    return 1;
  }
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, NULL);

  cl_int Values[4];
  cl_mem Out = clCreateBuffer(Context, 0, sizeof(Values), NULL, NULL);
  cl_int Status;
  cl_program Program = squares_load(Context, Device, &Status);
  if (Status == CL_SUCCESS)
    Status = squares_fill(Queue, Program, clover_range_1d(4), Out, 10);
  if (Status == CL_SUCCESS)
    Status = clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, sizeof(Values), Values,
                                 0, NULL, NULL);
  if (Status != CL_SUCCESS) {
    fprintf(stderr, "squares: OpenCL error %d\n", Status);
    return 1;
  }
  printf("%d %d %d %d\n", Values[0], Values[1], Values[2], Values[3]);
  return 0;
}
