// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Each of these needs a process, and a machine that test/Runtime/radeon.test
/// describes to clover-vgpu.

#include "Host.h"
#include "simulator/vgpu/Settings.h"
#include <thread>

using namespace r600::test;
using Scenario = Host;

constexpr const char *Endless =
    "kernel void k(volatile global int *v) { while (*v == 0); }";

TEST_F(Scenario, SmallLaunches) {
  cl_kernel K = kernelOf(fromSource(Increment));
  cl_mem M = buffer(Ints(64));
  for (unsigned N = 0; N != 1000; ++N)
    launch(Queue, K, M, 64);
  EXPECT_EQ(CL.clFinish(Queue), CL_SUCCESS);
  EXPECT_EQ(read(M), Ints(64, 1000));
}

TEST_F(Scenario, FullCard) {
  constexpr size_t Bytes = 32 << 20, NineTenths = (size_t(9) << 30) / 10;
  cl_kernel K = kernelOf(
      fromSource("kernel void k(global int *v) { v[(8 << 20) - 1] += *v; }"));
  std::vector<cl_mem> All;
  while (cl_mem M = CL.clCreateBuffer(Context, 0, Bytes, nullptr, &Status)) {
    All.push_back(M);
    auto Number = cl_int(All.size());
    for (size_t At : {size_t(0), Bytes - 4})
      CL.clEnqueueFillBuffer(Queue, M, &Number, 4, At, 4, 0, nullptr, nullptr);
    launch(Queue, K, M);
    ASSERT_EQ(CL.clFinish(Queue), CL_SUCCESS) << Reason;
  }
  EXPECT_EQ(Status, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  EXPECT_GE(All.size() * Bytes, NineTenths);
  for (cl_int Number = 1; cl_mem M : All) {
    cl_int Last = 0;
    CL.clEnqueueReadBuffer(Queue, M, CL_TRUE, Bytes - 4, 4, &Last, 0, nullptr,
                           nullptr);
    EXPECT_EQ(Last, 2 * Number++);
  }
  CL.clReleaseMemObject(All.front());
  EXPECT_EQ(resultOf(fromSource(Increment)), 1);
}

TEST_F(Scenario, ExitWhileAKernelRuns) {
  cl_event Running = nullptr;
  EXPECT_EQ(launch(Queue, kernelOf(fromSource(Endless)), buffer({0}), 1,
                   nullptr, &Running),
            CL_SUCCESS);
  while (statusOf(Running) > CL_RUNNING)
    std::this_thread::yield();
  // Any other card works meanwhile.
  for (cl_device_id Other : std::span(Devices).subspan(1)) {
    Queue = CL.clCreateCommandQueue(Context, Other, 0, nullptr);
    EXPECT_EQ(resultOf(fromSource(Increment)), 1);
  }
  EXPECT_EQ(statusOf(Running), CL_RUNNING);
}

TEST_F(Scenario, OnlyTheFirstOfAStreamRuns) {
  cl_kernel K = kernelOf(fromSource(Endless));
  cl_event Gate = CL.clCreateUserEvent(Context, nullptr), First = nullptr,
           Second = nullptr;
  launch(Queue, K, buffer({0}), 1, Gate, &First);
  CL.clEnqueueMarker(Queue, &Second);
  CL.clSetUserEventStatus(Gate, CL_COMPLETE);
  while (statusOf(Second) == CL_QUEUED)
    std::this_thread::yield();
  EXPECT_EQ(statusOf(First), CL_RUNNING);
  EXPECT_EQ(statusOf(Second), CL_SUBMITTED);
}

TEST_F(Scenario, ABinaryForEachCard) {
  ASSERT_EQ(Devices.size(), 2U);
  cl_program Built =
      fromSource("kernel void k(global int *v) {\n"
                 "#ifdef cl_khr_fp64\n *v = 64;\n#else\n *v = 32;\n#endif\n}");
  ASSERT_EQ(build(Built), CL_SUCCESS);
  auto Sizes = askFor<std::array<size_t, 2>>(CL.clGetProgramInfo, Built,
                                             CL_PROGRAM_BINARY_SIZES);
  std::vector<uint8_t> First(Sizes[0]), Second(Sizes[1]);
  std::array<const uint8_t *, 2> Binaries = {First.data(), Second.data()};
  CL.clGetProgramInfo(Built, CL_PROGRAM_BINARIES, sizeof(Binaries), &Binaries,
                      nullptr);
  auto Load = [&](cl_uint Count) {
    return CL.clCreateProgramWithBinary(Context, Count, Devices.data(),
                                        Sizes.data(), Binaries.data(), nullptr,
                                        nullptr);
  };
  EXPECT_EQ(resultOf(Load(2)), 64);
  Queue = CL.clCreateCommandQueue(Context, Devices[1], 0, nullptr);
  EXPECT_EQ(resultOf(Load(2)), 32);
  EXPECT_EQ(launch(Queue, kernelOf(Load(1)), buffer({0})),
            CL_INVALID_PROGRAM_EXECUTABLE);
}

TEST_F(Scenario, EachGroupRunsOnce) {
  cl_kernel K = kernelOf(fromSource(
      "kernel void k(global int *v) {"
      "  int y = get_group_id(2) * get_num_groups(1) + get_group_id(1);"
      "  atomic_inc(&v[y * get_num_groups(0) + get_group_id(0)]); }"));
  const size_t Global[] = {74, 11, 7}, Local[] = {2, 1, 1},
               Groups = size_t(37) * 11 * 7;
  cl_mem M = buffer(Ints(Groups));
  CL.clSetKernelArg(K, 0, sizeof(cl_mem), static_cast<const void *>(&M));
  CL.clEnqueueNDRangeKernel(Queue, K, 3, nullptr, Global, Local, 0, nullptr,
                            nullptr);
  EXPECT_EQ(read(M), Ints(Groups, 2));
}

/// Of the log that clover-vgpu keeps.
static ptrdiff_t countSubmissions() {
  std::ifstream Log(r600::vgpu::Settings::read().Log);
  return std::count(std::istreambuf_iterator<char>(Log), {}, '\n');
}

/// As in an n-body kernel, each group of the last launch takes far longer.
TEST_F(Scenario, TheGlobalSizeGrows) {
  cl_kernel K = kernelOf(
      fromSource("kernel void k(global uint *v) {"
                 "  uint x = 1;"
                 "  for (uint j = 0; j < get_global_size(0) / 256; j++)"
                 "    x = x * x + j;"
                 "  v[get_global_id(0)] = x; }"));
  // The many are only two rounds of what the card holds at once.
  constexpr size_t Few = 256, Many = 32 * Few;
  cl_mem M = buffer(Ints(Many));
  auto Submit = [&](size_t Items) {
    ptrdiff_t Before = countSubmissions();
    launch(Queue, K, M, Items);
    EXPECT_EQ(CL.clFinish(Queue), CL_SUCCESS);
    return countSubmissions() - Before;
  };
  Submit(Few);
  EXPECT_EQ(Submit(Few), 1);
  EXPECT_EQ(Submit(Many), 2);
  uint32_t X = 1;
  for (uint32_t J = 0; J != Many / 256; ++J)
    X = (X * X) + J;
  EXPECT_EQ(read(M), Ints(Many, cl_int(X)));
}

TEST_F(Scenario, AnArgumentOfAnyTypeGrows) {
  auto Try = [&]<typename T>(const std::string &Type, T Small, T Large) {
    cl_kernel K = kernelOf(fromSource("struct pair { int a; float b; };"
                                      "kernel void k(global int *v, " +
                                      Type + " n) {}"));
    cl_mem M = buffer({0});
    auto Submit = [&](T Value) {
      ptrdiff_t Before = countSubmissions();
      CL.clSetKernelArg(K, 1, sizeof(T), &Value);
      // Two rounds of what the card holds at once.
      launch(Queue, K, M, size_t(2) * 8 * 20 * 256);
      EXPECT_EQ(CL.clFinish(Queue), CL_SUCCESS);
      return countSubmissions() - Before;
    };
    Submit(Small);
    EXPECT_EQ(Submit(Large), 2) << Type;
  };
  Try("uchar", cl_uchar(1), cl_uchar(200));
  Try("short", cl_short(1), cl_short(-1000));
  Try("long", cl_long(1), cl_long(1000));
  Try("float", 0.1F, 0.0001F);
  Try("double", 1.0, 1000.0);
  Try("struct pair", std::pair(1, 1.0F), std::pair(1, 1000.0F));
}

/// Launches that wait must hold no memory of their own. A file of version 2
/// needs 128 bytes for each group, which would come to 4 GB here.
TEST_F(Scenario, QueuedLaunchesWithAllLocalMemory) {
  constexpr size_t Group = 2, Items = 16384 * Group;
  auto Read = [](const char *Path) {
    std::ifstream File(Path);
    return std::string(std::istreambuf_iterator<char>(File), {});
  };
  for (cl_program P :
       {fromSource(Read("overflow.cl")), fromBinary(Read("overflow.bin"))}) {
    cl_kernel K = kernelOf(P);
    cl_mem M = buffer(Ints(Items));
    CL.clSetKernelArg(K, 0, sizeof(cl_mem), static_cast<const void *>(&M));
    auto Launch = [&](cl_uint Count, const cl_event *After) {
      return CL.clEnqueueNDRangeKernel(Queue, K, 1, nullptr, &Items, &Group,
                                       Count, After, nullptr);
    };
    cl_event Gate = CL.clCreateUserEvent(Context, nullptr);
    for (unsigned N = 0; N != 2000; ++N)
      ASSERT_EQ(Launch(1, &Gate), CL_SUCCESS) << N;
    CL.clSetUserEventStatus(Gate, -1);
    CL.clFinish(Queue);
    EXPECT_EQ(Launch(0, nullptr), CL_SUCCESS);
    EXPECT_EQ(read(M), Ints(Items, 1));
  }
}

TEST_F(Scenario, APoolLargerThanVram) {
  cl_kernel K = kernelOf(fromSource(Increment));
  std::vector<cl_mem> All;
  for (unsigned N = 0; N != 3; ++N) {
    All.push_back(CL.clCreateBuffer(Context, 0, 28 << 20, nullptr, nullptr));
    const cl_int Zero = 0;
    CL.clEnqueueFillBuffer(Queue, All.back(), &Zero, 4, 0, 4, 0, nullptr,
                           nullptr);
    for (cl_mem M : All)
      launch(Queue, K, M);
    ASSERT_EQ(CL.clFinish(Queue), CL_SUCCESS) << Reason;
  }
  for (cl_int Launches = 3; cl_mem M : All) {
    cl_int First = 0;
    CL.clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, 4, &First, 0, nullptr,
                           nullptr);
    EXPECT_EQ(First, Launches--);
  }
  CL.clReleaseMemObject(All[0]);
  CL.clReleaseMemObject(All[1]);
  EXPECT_EQ(resultOf(fromSource(Increment)), 1);
}

TEST_F(Scenario, Lockup) {
  cl_event Hung = nullptr, Behind = nullptr;
  launch(Queue, kernelOf(fromSource(Endless)), buffer({0}), 1, nullptr, &Hung);
  CL.clEnqueueMarkerWithWaitList(Queue, 1, &Hung, &Behind);
  EXPECT_EQ(CL.clFinish(Queue), CL_OUT_OF_RESOURCES);
  EXPECT_LT(statusOf(Hung), 0);
  EXPECT_LT(statusOf(Behind), 0);
  EXPECT_PRED2(mentions, Reason, "the card was reset");
  EXPECT_EQ(resultOf(fromSource(Increment)), 1);
}

/// Repeats the one step that fails, and prints its error.
TEST_F(Scenario, Fault) {
  auto Step = [](auto Try) {
    if (cl_int Error = Try()) {
      std::printf("error %d\n", Error);
      EXPECT_EQ(Try(), CL_SUCCESS);
    }
  };
  cl_program P = fromSource(
      "kernel void k(global int *v) { atomic_add(v, atomic_inc(v)); }");
  Step([&] { return build(P); });
  cl_kernel K = CL.clCreateKernel(P, "k", nullptr);
  cl_int Value = 1;
  cl_mem M = nullptr;
  Step([&] {
    M = CL.clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
                          4, &Value, &Status);
    return Status;
  });
  auto Run = [&](cl_mem On) {
    Step([&] { return launch(Queue, K, On), CL.clFinish(Queue); });
  };
  Run(M);
  // The pool grows.
  Run(buffer(Ints(5 << 20)));
  Run(M);
  Step([&] {
    return CL.clEnqueueReadBuffer(Queue, M, CL_TRUE, 0, 4, &Value, 0, nullptr,
                                  nullptr);
  });
  EXPECT_EQ(Value, 7);
}
