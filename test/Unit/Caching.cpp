// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The driver lets reads use the cache only where no write of the launch can
/// reach them. The card's checking mode fails a wrong choice.

#include "Host.h"
#include "Recorder.h"

using namespace r600::test;

namespace {

class Caching : public Host {
protected:
  Caching() {
    Card.Check = true;
    Card.OnLaunch = [this](const r600::card::Statistics &S) {
      Hits = S.Time.L1Hits;
      Waits = S.Opcodes.contains("WAIT_ACK");
    };
  }
  ~Caching() override { Card = {}; }

  /// Returns whether the reads of \p Body were cached.
  bool run(const std::string &Body, cl_mem A, cl_mem B) {
    cl_kernel K = kernelOf(fromSource("kernel void k(global int *a, global int "
                                      "*b) { int i = get_global_id(0); " +
                                      Body + "}"));
    CL.clSetKernelArg(K, 1, sizeof(cl_mem), static_cast<const void *>(&B));
    launch(Queue, K, A, 256);
    EXPECT_EQ(CL.clFinish(Queue), CL_SUCCESS) << Reason;
    return Hits != 0;
  }
  cl_mem part(size_t First) {
    cl_buffer_region Region{First * 4, 1024};
    return CL.clCreateSubBuffer(Whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region,
                                nullptr);
  }

  r600::card::Options &Card = optionsOf(*Device->Screen);
  cl_mem Whole = buffer(Ints(512)), Low = part(0), High = part(256);
  double Hits = 0;
  bool Waits = false;
};

} // namespace

TEST_F(Caching, TheArgumentsDecide) {
  const char *Body =
      "a[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE); int x = b[i % 4];"
      "barrier(CLK_GLOBAL_MEM_FENCE); a[i] = x + 1;";
  EXPECT_TRUE(run(Body, Low, High));
  EXPECT_FALSE(run(Body, Low, Whole));
  EXPECT_EQ(read(Low), Ints(256, 2));
}

TEST_F(Caching, OnlyOverlappingArgumentsWaitForWrites) {
  // The branch keeps the compiler from moving the read above the write.
  const char *Body = "if (i < 256) a[i] = 5; a[i] = b[i] + 1;";
  run(Body, Low, High);
  EXPECT_FALSE(Waits);
  EXPECT_EQ(read(Low), Ints(256, 1));
  run(Body, Low, Whole);
  EXPECT_TRUE(Waits);
  EXPECT_EQ(read(Low), Ints(256, 6));
}

TEST_F(Caching, AReadThatIsMovedAboveAWriteDoesNotWait) {
  run("a[i] = 5; a[i] = b[i] + 1;", Low, Whole);
  EXPECT_FALSE(Waits);
  EXPECT_EQ(read(Low), Ints(256, 6));
}

TEST_F(Caching, ARereadLeavesTheOtherReadsCached) {
  EXPECT_TRUE(run("a[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE);"
                  "int x = a[i ^ 1] + b[i % 4];"
                  "barrier(CLK_GLOBAL_MEM_FENCE); a[i] = x + 1;",
                  Low, High));
  EXPECT_EQ(read(Low), Ints(256, 2));
}

TEST_F(Caching, AReadBeforeAllWritesIsCached) {
  EXPECT_TRUE(run("int x = b[i % 4]; barrier(CLK_GLOBAL_MEM_FENCE); a[i] = x;",
                  Low, Low));
}

TEST_F(Caching, ALoopBringsAReadAfterAWrite) {
  EXPECT_FALSE(
      run("for (int n = 0; n <= get_work_dim(); n++) { int x = a[i % 4];"
          "barrier(CLK_GLOBAL_MEM_FENCE); a[i] = x + 1; "
          "barrier(CLK_GLOBAL_MEM_FENCE); }",
          Low, High));
  EXPECT_EQ(read(Low), Ints(256, 2));
}

TEST_F(Caching, VolatileReadsAndUnknownPointersAreNot) {
  EXPECT_FALSE(run("a[i] = ((volatile global int *)b)[i % 4];", Low, High));
  EXPECT_FALSE(run("volatile size_t p = (size_t)a; ((global int *)p)[i] = 1;"
                   "barrier(CLK_GLOBAL_MEM_FENCE); b[i] = a[i % 4];",
                   Low, High));
}
