// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The order of commands, their events, and callbacks.

#include "Host.h"
#include <future>

using namespace r600::test;

namespace {

class Queues : public Host {
protected:
  cl_command_queue outOfOrder() {
    return CL.clCreateCommandQueue(
        Context, Device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr);
  }
  cl_event gate() { return CL.clCreateUserEvent(Context, nullptr); }

  static cl_event markAfter(cl_command_queue Q, cl_event After) {
    cl_event Done = nullptr;
    EXPECT_EQ(CL.clEnqueueMarkerWithWaitList(Q, After != nullptr,
                                             After ? &After : nullptr, &Done),
              CL_SUCCESS);
    return Done;
  }
};

/// Each link enqueues the next from its callback.
struct Chain {
  static void next(cl_event Last, cl_int, void *Data) {
    Chain &C = *static_cast<Chain *>(Data);
    if (Last)
      CL.clReleaseEvent(Last);
    EXPECT_EQ(++C.Depth, 1);
    cl_event Done = nullptr;
    if (C.Left-- != 0) {
      CL.clEnqueueMarkerWithWaitList(C.Queue, 0, nullptr, &Done);
      // An event that has ended already is the harder case.
      if (C.Left % 2 == 0)
        CL.clWaitForEvents(1, &Done);
      CL.clSetEventCallback(Done, CL_COMPLETE, next, Data);
    }
    --C.Depth;
    if (!Done)
      C.Ended.set_value();
  }

  cl_command_queue Queue;
  int Left = 2000, Depth = 0;
  std::promise<void> Ended = {};
};

} // namespace

TEST_F(Queues, AReleasedUserEventFailsOnlyWhatWaitsForIt) {
  cl_event Gate = gate();
  cl_event Behind = markAfter(Queue, Gate);
  CL.clReleaseEvent(Gate);
  cl_event Later = markAfter(Queue, nullptr);
  EXPECT_EQ(CL.clFinish(Queue), CL_SUCCESS);
  EXPECT_LT(statusOf(Behind), 0);
  EXPECT_EQ(statusOf(Later), CL_COMPLETE);
}

TEST_F(Queues, ACommandOutlivesAllThatItUses) {
  cl_command_queue Own = outOfOrder();
  cl_program P = fromSource(Increment);
  cl_kernel K = kernelOf(P);
  cl_mem M = buffer({41});
  cl_event Gate = gate(), Launched = nullptr, Read = nullptr;
  cl_int Value = 0;
  launch(Own, K, M, 1, Gate, &Launched);
  CL.clEnqueueReadBuffer(Own, M, CL_FALSE, 0, 4, &Value, 1, &Launched, &Read);
  CL.clReleaseEvent(Launched);
  CL.clReleaseKernel(K);
  CL.clReleaseProgram(P);
  CL.clReleaseMemObject(M);
  CL.clReleaseCommandQueue(Own);
  CL.clSetUserEventStatus(Gate, CL_COMPLETE);
  CL.clReleaseEvent(Gate);
  EXPECT_EQ(CL.clWaitForEvents(1, &Read), CL_SUCCESS);
  EXPECT_EQ(Value, 42);
}

TEST_F(Queues, CallbacksNeverNest) {
  // The last callback may still be on its way out when the test ends.
  static auto *C = new Chain{Queue};
  cl_event Gate = gate();
  CL.clSetEventCallback(markAfter(Queue, Gate), CL_COMPLETE, Chain::next, C);
  std::future<void> Ended = C->Ended.get_future();
  CL.clSetUserEventStatus(Gate, CL_COMPLETE);
  Ended.wait();
  EXPECT_EQ(C->Left, -1);
}

TEST_F(Queues, AFailureRunsDownALongChain) {
  cl_event Gate = gate(), Last = Gate;
  for (unsigned N = 0; N != 20000; ++N) {
    cl_event Before = std::exchange(Last, markAfter(Queue, Last));
    if (Before != Gate)
      CL.clReleaseEvent(Before);
  }
  CL.clSetUserEventStatus(Gate, -1);
  EXPECT_EQ(CL.clWaitForEvents(1, &Last),
            CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

TEST_F(Queues, CommandsRunWithNoFlushAndNoWait) {
  static auto *Freed = new std::promise<void>;
  std::future<void> Done = Freed->get_future();
  cl_mem M = buffer({0});
  CL.clSetMemObjectDestructorCallback(
      M,
      [](cl_mem, void *P) {
        static_cast<std::promise<void> *>(P)->set_value();
      },
      Freed);
  launch(Queue, kernelOf(fromSource(Increment)), M);
  CL.clReleaseMemObject(M);
  EXPECT_EQ(Done.wait_for(std::chrono::minutes(1)), std::future_status::ready);
}

TEST_F(Queues, OutOfOrderCommandsPassABlockedOneButNoBarrier) {
  cl_command_queue Q = outOfOrder();
  cl_kernel K = kernelOf(fromSource(Increment));
  cl_event Gate = gate(), Blocked = nullptr, Free = nullptr, Fenced = nullptr;
  cl_mem M = buffer({0});
  launch(Q, K, M, 1, Gate, &Blocked);
  launch(Q, K, M, 1, nullptr, &Free);
  cl_event All = markAfter(Q, nullptr);
  CL.clEnqueueBarrier(Q);
  launch(Q, K, M, 1, nullptr, &Fenced);
  EXPECT_EQ(CL.clWaitForEvents(1, &Free), CL_SUCCESS);
  EXPECT_EQ(read(M), Ints{1});
  for (cl_event Waiting : {Blocked, All, Fenced})
    EXPECT_EQ(statusOf(Waiting), CL_QUEUED);
  CL.clSetUserEventStatus(Gate, CL_COMPLETE);
  EXPECT_EQ(CL.clFinish(Q), CL_SUCCESS);
  EXPECT_EQ(read(M), Ints{3});
}

TEST_F(Queues, ProfilingTimesFollowEachOther) {
  cl_kernel K = kernelOf(fromSource(Increment));
  cl_mem M = buffer(Ints(1 << 16));
  std::array<cl_event, 3> Events;
  for (cl_event &E : Events)
    launch(Queue, K, M, 1 << 16, nullptr, &E);
  CL.clFinish(Queue);
  cl_ulong LastEnd = 0;
  for (cl_event E : Events) {
    std::array<cl_ulong, 5> Times;
    for (cl_uint N = 0; N != Times.size(); ++N)
      Times[N] = askFor<cl_ulong>(CL.clGetEventProfilingInfo, E,
                                  CL_PROFILING_COMMAND_QUEUED + N);
    EXPECT_TRUE(std::ranges::is_sorted(Times));
    EXPECT_LE(LastEnd, Times[2]);
    EXPECT_LT(Times[2], LastEnd = Times[3]);
  }
}

TEST_F(Queues, AMarkerWaitsForWhatAnEarlierOneWaitsFor) {
  cl_command_queue Q = outOfOrder();
  cl_event Early = gate(), Late = gate();
  markAfter(Q, Early);
  markAfter(Q, nullptr);
  cl_event Between = markAfter(Q, Late), Last = markAfter(Q, nullptr);
  CL.clSetUserEventStatus(Late, CL_COMPLETE);
  EXPECT_EQ(CL.clWaitForEvents(1, &Between), CL_SUCCESS);
  EXPECT_EQ(statusOf(Last), CL_QUEUED);
  CL.clSetUserEventStatus(Early, CL_COMPLETE);
  EXPECT_EQ(CL.clWaitForEvents(1, &Last), CL_SUCCESS);
}
