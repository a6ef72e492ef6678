// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Where the bytes of buffers and images are, on any number of cards.

#include "Host.h"
#include <deque>
#include <numeric>
#include <random>

using namespace r600::test;
using Buffers = Host;

TEST_F(Buffers, HostMemoryIsReadAtItsFirstUse) {
  Ints Own(2), Texels(8);
  cl_mem M =
      CL.clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, 8, Own.data(), nullptr);
  cl_image_format Format{CL_R, CL_SIGNED_INT32};
  cl_mem Image = CL.clCreateImage2D(Context, CL_MEM_USE_HOST_PTR, &Format, 2, 2,
                                    16, Texels.data(), nullptr);
  Own[1] = Texels[5] = 41;
  launch(Queue, kernelOf(fromSource(Increment)), M, 2);
  EXPECT_EQ(read(M), Ints({1, 42}));
  const size_t Corner[] = {0, 1, 0}, Row[] = {2, 1, 1};
  CL.clEnqueueCopyImageToBuffer(Queue, Image, M, Corner, Row, 0, 0, nullptr,
                                nullptr);
  EXPECT_EQ(read(M), Ints({0, 41}));
}

/// The first card has the old texels, and the last takes the new ones.
TEST_F(Buffers, WhatTheHostWritesToAMappedImageIsKept) {
  constexpr size_t Width = 100, Height = 8;
  const size_t Corner[] = {0, 0, 0}, Whole[] = {Width, Height, 1};
  const cl_image_format Format{CL_R, CL_SIGNED_INT32};
  const cl_int Old[4] = {1};
  cl_command_queue Last =
      CL.clCreateCommandQueue(Context, Devices.back(), 0, nullptr);
  for (cl_mem_flags Flags : {0, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR})
    for (bool Migrates : {false, true}) {
      Ints Own(Width * Height), Found(Width * Height);
      cl_mem Image = CL.clCreateImage2D(
          Context, Flags, &Format, Width, Height, 0,
          Flags == CL_MEM_USE_HOST_PTR ? Own.data() : nullptr, nullptr);
      CL.clEnqueueFillImage(Queue, Image, Old, Corner, Whole, 0, nullptr,
                            nullptr);
      CL.clFinish(Queue);
      size_t Pitch = 0;
      auto *Mapped = static_cast<cl_int *>(CL.clEnqueueMapImage(
          Last, Image, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, Corner, Whole,
          &Pitch, nullptr, 0, nullptr, nullptr, nullptr));
      for (size_t Row = 0; Row != Height; ++Row)
        std::fill_n(Mapped + (Row * Pitch / 4), Width, 2);
      if (Migrates)
        CL.clEnqueueMigrateMemObjects(
            Last, 1, &Image, CL_MIGRATE_MEM_OBJECT_HOST, 0, nullptr, nullptr);
      CL.clEnqueueUnmapMemObject(Last, Image, Mapped, 0, nullptr, nullptr);
      CL.clEnqueueReadImage(Last, Image, CL_TRUE, Corner, Whole, 0, 0,
                            Found.data(), 0, nullptr, nullptr);
      EXPECT_EQ(Found, Ints(Width * Height, 2)) << Flags << ' ' << Migrates;
      CL.clReleaseMemObject(Image);
    }
}

TEST_F(Buffers, PinnedMemoryServesAsStaging) {
  cl_kernel K = kernelOf(fromSource(Increment));
  cl_mem Pinned =
      CL.clCreateBuffer(Context, CL_MEM_ALLOC_HOST_PTR, 4, nullptr, nullptr);
  cl_mem Other = buffer({40});
  auto Map = [&](cl_map_flags Flags) {
    return CL.clEnqueueMapBuffer(Queue, Pinned, CL_FALSE, Flags, 0, 4, 0,
                                 nullptr, nullptr, nullptr);
  };
  // Behind the gate, all of these are ready together.
  cl_event Gate = CL.clCreateUserEvent(Context, nullptr);
  CL.clEnqueueWaitForEvents(Queue, 1, &Gate);
  void *Host = Map(CL_MAP_WRITE);
  CL.clEnqueueReadBuffer(Queue, Other, CL_FALSE, 0, 4, Host, 0, nullptr,
                         nullptr);
  CL.clEnqueueUnmapMemObject(Queue, Pinned, Host, 0, nullptr, nullptr);
  launch(Queue, K, Pinned);
  CL.clEnqueueWriteBuffer(Queue, Other, CL_FALSE, 0, 4, Map(CL_MAP_READ), 0,
                          nullptr, nullptr);
  launch(Queue, K, Other);
  CL.clSetUserEventStatus(Gate, CL_COMPLETE);
  EXPECT_EQ(read(Other), Ints{42});
}

TEST_F(Buffers, AllCardsReadOneAtOnce) {
  // The volatile read counts as a write, so each card takes the buffer.
  cl_kernel K = kernelOf(fromSource(
      "kernel void k(global int *v, volatile global int *in) { *v = *in; }"));
  std::vector<cl_command_queue> All;
  for (cl_device_id D : Devices)
    All.push_back(CL.clCreateCommandQueue(Context, D, 0, nullptr));
  for (cl_int Value = 1; Value != 40; ++Value) {
    cl_mem In = buffer({Value});
    CL.clSetKernelArg(K, 1, sizeof(cl_mem), static_cast<const void *>(&In));
    cl_event Gate = CL.clCreateUserEvent(Context, nullptr);
    std::vector<cl_mem> Results;
    for (cl_command_queue Q : All)
      launch(Q, K, Results.emplace_back(buffer({0})), 1, Gate);
    CL.clSetUserEventStatus(Gate, CL_COMPLETE);
    for (size_t N = 0; N != All.size(); ++N) {
      CL.clFinish(All[N]);
      ASSERT_EQ(read(Results[N]), Ints{Value});
    }
  }
}

TEST_F(Buffers, TransfersLargerThanTheStaging) {
  Ints Values((9 << 18) + 3);
  std::iota(Values.begin(), Values.end(), 0);
  cl_mem M = buffer(Values);
  const std::array<cl_int, 2> Pair = {-1, -2};
  constexpr size_t Filled = 3 << 18;
  CL.clEnqueueFillBuffer(Queue, M, Pair.data(), 8, 8, Filled * 4, 0, nullptr,
                         nullptr);
  for (size_t I = 0; I != Filled; ++I)
    Values[2 + I] = Pair[I % 2];
  EXPECT_TRUE(read(M) == Values);
}

/// OpenCL has allowed these since 2.1.
TEST_F(Buffers, ATransferOfNoBytesDoesNothing) {
  cl_mem M = buffer({1, 2});
  cl_int Value = 7;
  for (size_t At : {0, 8, 12}) {
    cl_int Wanted = At <= 8 ? CL_SUCCESS : CL_INVALID_VALUE;
    EXPECT_EQ(CL.clEnqueueReadBuffer(Queue, M, CL_TRUE, At, 0, &Value, 0,
                                     nullptr, nullptr),
              Wanted);
    EXPECT_EQ(CL.clEnqueueWriteBuffer(Queue, M, CL_TRUE, At, 0, &Value, 0,
                                      nullptr, nullptr),
              Wanted);
    EXPECT_EQ(
        CL.clEnqueueCopyBuffer(Queue, M, M, 0, At, 0, 0, nullptr, nullptr),
        Wanted);
    EXPECT_EQ(
        CL.clEnqueueFillBuffer(Queue, M, &Value, 4, At, 0, 0, nullptr, nullptr),
        Wanted);
  }
  CL.clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, 0, 0, 0, nullptr,
                        nullptr, &Status);
  EXPECT_EQ(Status, CL_INVALID_VALUE);
  EXPECT_EQ(read(M), Ints({1, 2}));
  EXPECT_EQ(Value, 7);
}

TEST_F(Buffers, EachMappingNeedsItsOwnUnmap) {
  cl_mem M = buffer({1, 2});
  auto Map = [&](size_t At) {
    return CL.clEnqueueMapBuffer(Queue, M, CL_TRUE, CL_MAP_READ, At, 4, 0,
                                 nullptr, nullptr, nullptr);
  };
  void *Low = Map(0), *High = Map(4), *Again = Map(0);
  EXPECT_EQ(askFor<cl_uint>(CL.clGetMemObjectInfo, M, CL_MEM_MAP_COUNT), 3U);
  for (void *Mapped : {Low, Again})
    EXPECT_EQ(CL.clEnqueueUnmapMemObject(Queue, M, Mapped, 0, nullptr, nullptr),
              CL_SUCCESS);
  EXPECT_EQ(CL.clEnqueueUnmapMemObject(Queue, M, Low, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(CL.clEnqueueUnmapMemObject(Queue, M, High, 0, nullptr, nullptr),
            CL_SUCCESS);
}

namespace {

/// Does the same to buffers and to arrays of the host.
class Model : public Host, public testing::WithParamInterface<unsigned> {
protected:
  /// In dwords. A sub-buffer starts at a multiple of 64.
  static constexpr size_t Size = 256, Aligned = 64;

  struct Pair {
    Ints Expected = Ints(Size), Own = Ints(Size);
    cl_mem Object = nullptr;
  };

  size_t below(size_t End) { return Random() % End; }

  /// Returns the queue of any card, which has waited for all before.
  cl_command_queue nextQueue() {
    cl_event Last = nullptr;
    CL.clEnqueueMarker(Queue, &Last);
    Queue = All[below(All.size())];
    CL.clEnqueueWaitForEvents(Queue, 1, &Last);
    return Queue;
  }

  void step(Pair &P, Pair &Other);

  std::mt19937 Random{GetParam()};
  std::vector<cl_command_queue> All;
  cl_kernel K = kernelOf(fromSource(Increment));
  /// What a read gave, and what it should have.
  std::deque<std::pair<Ints, Ints>> Reads;
};

} // namespace

void Model::step(Pair &P, Pair &Other) {
  cl_command_queue Q = nextQueue();
  size_t First = below(Size), Count = 1 + below(Size - First);
  std::span Part(&P.Expected[First], Count);
  auto Value = cl_int(below(1 << 20));
  auto ReadPart = [&](cl_mem M, std::span<cl_int> Wanted, size_t At) {
    cl_int *To =
        Reads.emplace_back(Ints(Count), Ints(Wanted.begin(), Wanted.end()))
            .first.data();
    CL.clEnqueueReadBuffer(Q, M, CL_FALSE, At * 4, Count * 4, To, 0, nullptr,
                           nullptr);
    return To;
  };
  switch (below(7)) {
  case 0:
    ReadPart(P.Object, Part, First);
    return;
  case 1:
    CL.clEnqueueWriteBuffer(
        Q, P.Object, CL_FALSE, First * 4, Count * 4,
        ReadPart(Other.Object, {Other.Expected.data(), Count}, 0), 0, nullptr,
        nullptr);
    std::copy_n(Other.Expected.begin(), Count, Part.begin());
    return;
  case 2:
    CL.clEnqueueCopyBuffer(Q, Other.Object, P.Object, 0, First * 4, Count * 4,
                           0, nullptr, nullptr);
    std::copy_n(Other.Expected.begin(), Count, Part.begin());
    return;
  case 3:
    CL.clEnqueueFillBuffer(Q, P.Object, &Value, 4, First * 4, Count * 4, 0,
                           nullptr, nullptr);
    std::ranges::fill(Part, Value);
    return;
  case 4: {
    cl_buffer_region Region{First / Aligned * Aligned * 4, Count * 4};
    cl_mem View = CL.clCreateSubBuffer(
        P.Object, 0, CL_BUFFER_CREATE_TYPE_REGION, &Region, nullptr);
    launch(Q, K, View, Count);
    CL.clReleaseMemObject(View);
    for (cl_int &Element : std::span(&P.Expected[Region.origin / 4], Count))
      ++Element;
    return;
  }
  case 5:
    CL.clEnqueueMigrateMemObjects(Q, 1, &P.Object,
                                  below(2) * CL_MIGRATE_MEM_OBJECT_HOST, 0,
                                  nullptr, nullptr);
    return;
  default:
    cl_map_flags Flags = 1 << below(3);
    auto *Mapped = static_cast<cl_int *>(
        CL.clEnqueueMapBuffer(Q, P.Object, CL_TRUE, Flags, First * 4, Count * 4,
                              0, nullptr, nullptr, nullptr));
    if (Flags != CL_MAP_WRITE_INVALIDATE_REGION)
      Reads.emplace_back(Ints(Mapped, Mapped + Count),
                         Ints(Part.begin(), Part.end()));
    size_t Written = Flags == CL_MAP_READ    ? 0
                     : Flags == CL_MAP_WRITE ? Count / 2
                                             : Count;
    std::fill_n(Mapped, Written, Value);
    std::fill_n(Part.begin(), Written, Value);
    CL.clEnqueueUnmapMemObject(Q, P.Object, Mapped, 0, nullptr, nullptr);
  }
}

TEST_P(Model, RandomCommandsAgreeWithTheHost) {
  for (cl_device_id D : Devices)
    All.push_back(CL.clCreateCommandQueue(Context, D, 0, nullptr));
  std::array<Pair, 3> Pairs;
  const cl_mem_flags Kinds[] = {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR,
                                CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR};
  for (size_t N = 0; Pair &P : Pairs) {
    std::ranges::generate(P.Own, [&] { return below(1 << 20); });
    P.Expected = P.Own;
    P.Object =
        CL.clCreateBuffer(Context, Kinds[N++], Size * 4, P.Own.data(), nullptr);
  }
  for (unsigned Step = 0; Step != 200; ++Step) {
    size_t N = below(3);
    step(Pairs[N], Pairs[(N + 1 + below(2)) % 3]);
  }
  for (const Pair &P : Pairs)
    EXPECT_EQ(read(P.Object), P.Expected);
  for (const auto &[Found, Wanted] : Reads)
    ASSERT_EQ(Found, Wanted);
}

INSTANTIATE_TEST_SUITE_P(Buffers, Model, testing::Range(0U, 8U));
