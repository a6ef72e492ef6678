// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Events and objects that several threads share.

#include "Host.h"
#include <thread>

using namespace r600::test;
using Threads = Host;

static void inParallel(auto Body) {
  std::vector<std::jthread> Running;
  for (unsigned N = 0; N != 4; ++N)
    Running.emplace_back(
        Body); // NOLINT(performance-inefficient-vector-operation)
}

TEST_F(Threads, ShareAProgramAndAQueue) {
  cl_program P = fromSource("kernel void k(global int *v) { atomic_inc(v); }");
  ASSERT_EQ(build(P), CL_SUCCESS);
  cl_mem Total = buffer({0});
  inParallel([&] {
    for (unsigned N = 0; N != 50; ++N) {
      cl_kernel K = CL.clCreateKernel(P, "k", nullptr);
      EXPECT_EQ(launch(Queue, K, Total, N % 10 == 0 ? 1 << 16 : 1), CL_SUCCESS);
      CL.clReleaseKernel(K);
      CL.clReleaseMemObject(buffer({1, 2, 3}));
    }
  });
  EXPECT_EQ(read(Total), Ints{4 * ((5 << 16) + 45)});
}

TEST_F(Threads, BuildAndRunApart) {
  inParallel([&] { EXPECT_EQ(resultOf(fromSource(Increment)), 1); });
}

TEST_F(Threads, AUserEventReleasesAChainOverTwoQueues) {
  cl_kernel K =
      kernelOf(fromSource("kernel void k(global int *v) { *v = 2 * *v + 1; }"));
  cl_command_queue Queues[] = {
      Queue, CL.clCreateCommandQueue(Context, Device, 0, nullptr)};
  cl_mem Value = buffer({0});
  cl_event Gate = CL.clCreateUserEvent(Context, nullptr);
  cl_event Last = Gate;
  std::atomic<int> Calls = 0;
  for (unsigned N = 0; N != 9; ++N) {
    launch(Queues[N % 2], K, Value, 1, Last, &Last);
    CL.clSetEventCallback(
        Last, CL_COMPLETE,
        [](cl_event, cl_int, void *Count) {
          ++*static_cast<std::atomic<int> *>(Count);
        },
        &Calls);
  }
  EXPECT_EQ(Calls, 0);
  std::thread Opener([&] { CL.clSetUserEventStatus(Gate, CL_COMPLETE); });
  EXPECT_EQ(read(Value), Ints{511});
  Opener.join();
  EXPECT_EQ(Calls, 9);
  EXPECT_LT(askFor<cl_ulong>(CL.clGetEventProfilingInfo, Last,
                             CL_PROFILING_COMMAND_QUEUED),
            askFor<cl_ulong>(CL.clGetEventProfilingInfo, Last,
                             CL_PROFILING_COMMAND_END));
}

TEST_F(Threads, AFailedUserEventCancelsItsCommands) {
  cl_mem Value = buffer({0});
  cl_event Gate = CL.clCreateUserEvent(Context, nullptr);
  cl_event Done = nullptr;
  launch(Queue, kernelOf(fromSource(Increment)), Value, 1, Gate, &Done);
  std::jthread Canceller([&] { CL.clSetUserEventStatus(Gate, -1); });
  EXPECT_EQ(CL.clWaitForEvents(1, &Done),
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(read(Value), Ints{0});
}
