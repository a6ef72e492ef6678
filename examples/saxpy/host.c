// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Loads saxpy's binary, runs it and checks the result. This is plain OpenCL.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { Count = 4096 };

static void check(cl_int Status, const char *Step) {
  if (Status != CL_SUCCESS) {
    fprintf(stderr, "saxpy: error %d while %s\n", Status, Step);
    exit(1);
  }
}

static cl_program loadProgram(cl_context Context, cl_device_id Device,
                              const char *Path) {
  static unsigned char Bytes[1 << 16];
  FILE *File = fopen(Path, "rb");
  if (!File) {
    perror(Path);
    exit(1);
  }
  size_t Size = fread(Bytes, 1, sizeof(Bytes), File);
  fclose(File);

  const unsigned char *Binary = Bytes;
  cl_int Status;
  cl_program Program = clCreateProgramWithBinary(Context, 1, &Device, &Size,
                                                 &Binary, NULL, &Status);
  check(Status, "loading the binary");
  check(clBuildProgram(Program, 0, NULL, "", NULL, NULL), "building");
  return Program;
}

int main(int Argc, char **Argv) {
  if (Argc != 2) {
    fputs("usage: saxpy BINARY\n", stderr);
    return 2;
  }
  cl_platform_id Platform;
  cl_device_id Device;
  cl_int Status;
  check(clGetPlatformIDs(1, &Platform, NULL), "finding a platform");
  check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_GPU, 1, &Device, NULL),
        "finding a device");
  cl_context Context = clCreateContext(NULL, 1, &Device, NULL, NULL, &Status);
  check(Status, "creating a context");
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, &Status);
  check(Status, "creating a queue");
  cl_kernel Kernel =
      clCreateKernel(loadProgram(Context, Device, Argv[1]), "saxpy", &Status);
  check(Status, "finding the kernel");

  static float X[Count], Y[Count];
  const float A = 3;
  for (int I = 0; I < Count; ++I) {
    X[I] = (float)I;
    Y[I] = 0.5F;
  }
  cl_mem Buffers[2];
  for (cl_uint I = 0; I < 2; ++I) {
    Buffers[I] = clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, sizeof(X),
                                I == 0 ? Y : X, &Status);
    check(Status, "creating a buffer");
    check(clSetKernelArg(Kernel, I, sizeof(cl_mem), &Buffers[I]),
          "passing a buffer");
  }
  check(clSetKernelArg(Kernel, 2, sizeof(A), &A), "passing the factor");
  const size_t Items = Count;
  check(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Items, NULL, 0, NULL,
                               NULL),
        "launching");
  check(clEnqueueReadBuffer(Queue, Buffers[0], CL_TRUE, 0, sizeof(Y), Y, 0,
                            NULL, NULL),
        "reading the result");

  for (int I = 0; I < Count; ++I)
    if (Y[I] != 0.5F + A * X[I]) {
      fprintf(stderr, "saxpy: element %d is wrong: %g\n", I, Y[I]);
      return 1;
    }
  char Name[128];
  check(clGetDeviceInfo(Device, CL_DEVICE_NAME, sizeof(Name), Name, NULL),
        "asking the device's name");
  printf("saxpy: all %d results are right on %s\n", Count, Name);
  return 0;
}
