#include "my-kernels.h"

int main(void) {
  cl_platform_id Platform;
  cl_device_id Device;
  clGetPlatformIDs(1, &Platform, NULL);
  clGetDeviceIDs(Platform, CL_DEVICE_TYPE_GPU, 1, &Device, NULL);
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, NULL);
  cl_program Program = my_kernels_load(Context, Device, NULL);
  cl_mem Out = clCreateBuffer(Context, 0, sizeof(float), NULL, NULL);

  my_kernels_settings Settings = {1, {{0, 0, 0, 20}}, {0, 300}};
  my_kernels_tight Tight = {4, 0};
  cl_int3 Offset = {{0, 0, 5000, 0}};
#ifdef WRONG_TYPE
  my_kernels_mix_in(Queue, Program, clover_range_1d(1), &Offset, Settings,
                    Tight, 4, Offset);
#endif
  float Result = 0;
  return my_kernels_mix_in(Queue, Program, clover_range_1d(1), Out, Settings,
                           Tight, sizeof(float), Offset) ||
         my_kernels_renamed(Queue, Program, clover_range_2d(2, 2)) ||
         clEnqueueReadBuffer(Queue, Out, CL_TRUE, 0, sizeof(Result), &Result, 0,
                             NULL, NULL) ||
         Result != 5325;
}
