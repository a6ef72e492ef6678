// Makes common mistakes with the API, and prints the status of each.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

static cl_context Context;

static cl_program source(const char *Text) {
  return clCreateProgramWithSource(Context, 1, &Text, NULL, NULL);
}

static void show(cl_int Status) { fprintf(stderr, "status %d\n", Status); }

int main(void) {
  cl_platform_id Platform;
  cl_device_id Device;
  cl_int Status = 0;
  clGetPlatformIDs(1, &Platform, NULL);
  clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, NULL);
  Context = clCreateContext(NULL, 1, &Device, NULL, NULL, NULL);
  cl_command_queue Queue = clCreateCommandQueue(Context, Device, 0, NULL);

  const char *Name = "../common/step.h";
  cl_program Header = source("#define STEP 1\n");
  cl_program Program =
      source("#include \"../common/step.h\"\n"
             "kernel void k(global int *a, global int *b, int count) {\n"
             "  int value = *b;\n"
             "  *a = value + STEP;\n"
             "}\n");
  Status =
      clCompileProgram(Program, 0, NULL, "", 1, &Header, &Name, NULL, NULL);
  char Log[1024] = "";
  clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, sizeof Log, Log,
                        NULL);
  fprintf(stderr, "status %d, log '%s'\n", Status, Log);
  if (Status != CL_SUCCESS)
    return 0;
  show(clBuildProgram(source("oops"), 0, NULL, "", NULL, NULL));
  Program = clLinkProgram(Context, 0, NULL, "", 1, &Program, NULL, NULL, NULL);
  clCreateKernel(Program, "other", &Status);
  show(Status);

  cl_kernel Kernel = clCreateKernel(Program, "k", NULL);
  cl_long Wide = 1;
  char Data[32] = {0};
  cl_mem_flags Flags = CL_MEM_COPY_HOST_PTR;
  cl_mem In = clCreateBuffer(Context, Flags | CL_MEM_READ_ONLY, 16, Data, NULL);
  cl_mem Out =
      clCreateBuffer(Context, Flags | CL_MEM_WRITE_ONLY, 16, Data, NULL);
  clCreateBuffer(Context, 0, 0, NULL, &Status);
  show(Status);
  clCreateBuffer(Context, 0, 16, Data, &Status);
  show(Status);
  show(clEnqueueReadBuffer(Queue, In, CL_TRUE, 4, 32, Data, 0, NULL, NULL));
  show(clSetKernelArg(Kernel, 3, 4, &Wide));
  show(clSetKernelArg(Kernel, 2, sizeof Wide, &Wide));
  clSetKernelArg(Kernel, 0, sizeof(cl_mem), (void *)&In);
  clSetKernelArg(Kernel, 1, sizeof(cl_mem), (void *)&Out);
  show(clEnqueueTask(Queue, Kernel, 0, NULL, NULL));
  clSetKernelArg(Kernel, 2, 4, &Wide);
  size_t Items = 30, Group = 16;
  show(clEnqueueNDRangeKernel(Queue, Kernel, 1, NULL, &Items, &Group, 0, NULL,
                              NULL));
  show(clGetDeviceInfo(Device, CL_DEVICE_NAME, 2, Data, NULL));

  // Only checking mode sees that the buffers are swapped.
  for (int Round = 0; Round != 2; ++Round)
    clEnqueueTask(Queue, Kernel, 0, NULL, NULL);
  show(clFinish(Queue));
}
