// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Optional features that the device lacks. The loader calls through the table
/// without looking, so each needs an entry that gives the specified error.

#include "api/Entry.h"

namespace r600::opencl {

template <cl_int Code = CL_INVALID_OPERATION, typename Result, typename... Args>
static void refuse(Result (*&Slot)(Args...)) {
  Slot = [](Args... Values) {
    log(format("error %d: the call is for a feature that the device lacks",
               Code));
    constexpr size_t Last = sizeof...(Args) - 1;
    if constexpr (std::is_same_v<
                      std::tuple_element_t<Last, std::tuple<Args...>>,
                      cl_int *>)
      if (cl_int *Status = std::get<Last>(std::tuple(Values...)))
        *Status = Code;
    if constexpr (std::is_same_v<Result, cl_int>)
      return Code;
    else
      return Result();
  };
}

void addAbsentApi(cl_icd_dispatch &T) {
  auto RefuseAll = [](auto &...Slots) { (refuse(Slots), ...); };
  RefuseAll(T.clSetCommandQueueProperty, T.clEnqueueNativeKernel,
            T.clCreatePipe, T.clSetDefaultDeviceCommandQueue,
            T.clGetDeviceAndHostTimer, T.clGetHostTimer,
            T.clGetKernelSubGroupInfo, T.clGetKernelSubGroupInfoKHR,
            T.clSetProgramReleaseCallback);
  RefuseAll(T.clSVMAlloc, T.clSVMFree, T.clEnqueueSVMFree, T.clEnqueueSVMMemcpy,
            T.clEnqueueSVMMemFill, T.clEnqueueSVMMap, T.clEnqueueSVMUnmap,
            T.clEnqueueSVMMigrateMem, T.clSetKernelArgSVMPointer,
            T.clSetKernelExecInfo);
  RefuseAll(T.clCreateFromGLBuffer, T.clCreateFromGLTexture,
            T.clCreateFromGLTexture2D, T.clCreateFromGLTexture3D,
            T.clCreateFromGLRenderbuffer, T.clGetGLObjectInfo,
            T.clGetGLTextureInfo, T.clEnqueueAcquireGLObjects,
            T.clEnqueueReleaseGLObjects, T.clGetGLContextInfoKHR,
            T.clCreateEventFromGLsyncKHR, T.clCreateFromEGLImageKHR,
            T.clEnqueueAcquireEGLObjectsKHR, T.clEnqueueReleaseEGLObjectsKHR,
            T.clCreateEventFromEGLSyncKHR);
  RefuseAll(T.clCreateSubDevicesEXT, T.clRetainDeviceEXT, T.clReleaseDeviceEXT);
  refuse<CL_INVALID_MEM_OBJECT>(T.clGetPipeInfo);
  refuse<CL_INVALID_VALUE>(T.clCreateSubDevices);
  refuse<CL_INVALID_VALUE>(T.clCreateProgramWithBuiltInKernels);
}

} // namespace r600::opencl
