// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A context and a queue, reached through the runtime's own dispatch table.

#ifndef R600_CLOVER_TEST_UNIT_HOST_H
#define R600_CLOVER_TEST_UNIT_HOST_H

#include "Handles.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <fstream>

namespace r600::test {

using Ints = std::vector<cl_int>;

class Host : public testing::Test {
protected:
  Host() {
    auto Notify = [](const char *Text, const void *, size_t, void *Self) {
      static_cast<Host *>(Self)->Reason = Text;
    };
    Context = CL.clCreateContext(nullptr, Devices.size(), Devices.data(),
                                 Notify, this, nullptr);
    Queue = CL.clCreateCommandQueue(Context, Device, CL_QUEUE_PROFILING_ENABLE,
                                    nullptr);
    std::filesystem::create_directories(Folder);
  }

  ~Host() override {
    Handles::releaseAll();
    std::filesystem::remove_all(Folder);
  }

  cl_program fromSource(const std::string &Source) {
    const char *Text = Source.c_str();
    return CL.clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
  }

  cl_program fromBinary(const std::string &Binary) {
    const auto *Bytes = reinterpret_cast<const unsigned char *>(Binary.data());
    size_t Size = Binary.size();
    return CL.clCreateProgramWithBinary(Context, 1, &Device, &Size, &Bytes,
                                        nullptr, &Status);
  }

  static cl_int build(cl_program P, const std::string &Options = "") {
    return CL.clBuildProgram(P, 0, nullptr, Options.c_str(), nullptr, nullptr);
  }

  /// Builds \p P, and returns its kernel k.
  cl_kernel kernelOf(cl_program P, const std::string &Options = "") {
    EXPECT_EQ(build(P, Options), CL_SUCCESS) << logOf(P);
    return CL.clCreateKernel(P, "k", nullptr);
  }

  /// Returns the bytes of a clGet...Info call's answer.
  static std::string ask(auto Function, auto... Question) {
    size_t Size = 0;
    EXPECT_EQ(Function(Question..., 0, nullptr, &Size), CL_SUCCESS);
    std::string Answer(Size, '\0');
    Function(Question..., Size, Answer.data(), nullptr);
    return Answer;
  }

  template <typename T> static T askFor(auto Function, auto... Question) {
    T Answer = {};
    EXPECT_EQ(Function(Question..., sizeof(T), &Answer, nullptr), CL_SUCCESS);
    return Answer;
  }

  static cl_int statusOf(cl_event E) {
    return askFor<cl_int>(CL.clGetEventInfo, E,
                          CL_EVENT_COMMAND_EXECUTION_STATUS);
  }

  std::string logOf(cl_program P) {
    return ask(CL.clGetProgramBuildInfo, P, Device, CL_PROGRAM_BUILD_LOG);
  }

  static std::string binaryOf(cl_program P) {
    std::string Binary(
        askFor<size_t>(CL.clGetProgramInfo, P, CL_PROGRAM_BINARY_SIZES), '\0');
    char *Data = Binary.data();
    CL.clGetProgramInfo(P, CL_PROGRAM_BINARIES, sizeof(Data),
                        static_cast<void *>(&Data), nullptr);
    return Binary;
  }

  cl_mem buffer(Ints Values) {
    return CL.clCreateBuffer(Context, CL_MEM_COPY_HOST_PTR, Values.size() * 4,
                             Values.data(), nullptr);
  }

  Ints read(cl_mem M) {
    Ints Values(askFor<size_t>(CL.clGetMemObjectInfo, M, CL_MEM_SIZE) / 4);
    EXPECT_EQ(CL.clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, Values.size() * 4,
                                     Values.data(), 0, nullptr, nullptr),
              CL_SUCCESS);
    return Values;
  }

  static cl_int launch(cl_command_queue Q, cl_kernel K, cl_mem M,
                       size_t Items = 1, cl_event After = nullptr,
                       cl_event *Done = nullptr) {
    CL.clSetKernelArg(K, 0, sizeof(cl_mem), static_cast<const void *>(&M));
    return CL.clEnqueueNDRangeKernel(Q, K, 1, nullptr, &Items, nullptr,
                                     After != nullptr, After ? &After : nullptr,
                                     Done);
  }

  /// Returns what kernel k writes through its first argument.
  cl_int resultOf(cl_program P, const std::string &Options = "") {
    cl_mem Out = buffer({0});
    EXPECT_EQ(launch(Queue, kernelOf(P, Options), Out), CL_SUCCESS);
    return read(Out).front();
  }

  const opencl::DeviceList &Devices = opencl::allDevices();
  cl_device_id Device = Devices.at(0);
  cl_context Context;
  cl_command_queue Queue;
  cl_int Status = CL_SUCCESS;
  /// The last thing that the context's callback was told.
  std::string Reason;
  std::filesystem::path Folder =
      testing::TempDir() + "clover test " + std::to_string(getpid());
};

inline bool mentions(const std::string &Text, const char *Part) {
  return Text.find(Part) != std::string::npos;
}

constexpr const char *Increment =
    "kernel void k(global int *v) { v[get_global_id(0)]++; }";

} // namespace r600::test

#endif // R600_CLOVER_TEST_UNIT_HOST_H
