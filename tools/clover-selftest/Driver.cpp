// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tries what the driver does around a launch, and each guess that
/// docs/driver.md lists.

#include "Step.h"
#include <cmath>

namespace r600::selftest {

static std::string compare(const Words &Found, const Words &Wanted) {
  auto [Wrong, Right] = std::ranges::mismatch(Found, Wanted);
  if (Wrong != Found.end())
    throw std::runtime_error(format("dword %td is 0x%08X, not 0x%08X",
                                    Wrong - Found.begin(), *Wrong, *Right));
  return "right";
}

/// No two are equal, and each has four different bytes as a rule.
static Words makePattern(size_t Count) {
  Words Pattern(Count);
  for (uint32_t I = 0; I != Count; ++I)
    Pattern[I] = (I + 1) * 0x9E3779B1;
  return Pattern;
}

static uint8_t *bytesOf(Words &Dwords) {
  return reinterpret_cast<uint8_t *>(Dwords.data());
}

/// Does as the kernel rotate_and_add.
static void rotateAndAdd(Words &Dwords, uint32_t Amount) {
  std::ranges::rotate(Dwords, Dwords.begin() + 1);
  for (uint32_t &Dword : Dwords)
    Dword += Amount;
}

static void copy(Bench &B, const Memory &To, size_t ToByte, const Memory &From,
                 size_t FromByte, size_t Bytes) {
  B.check(api().clEnqueueCopyBuffer(B.queue(), From.get(), To.get(), FromByte,
                                    ToByte, Bytes, 0, nullptr, nullptr),
          "clEnqueueCopyBuffer");
}

/// Each size of pattern, at offsets that are not always whole dwords.
static std::string checkFills(Bench &B) {
  Words Wanted = makePattern(1 << 16), Pattern = makePattern(32);
  Memory Buffer = B.makeBuffer(Wanted);
  B.runTogether([&] {
    for (size_t Size = 128; Size != 0; Size /= 2) {
      size_t Start = 3 * Size, Bytes = 1001 * Size;
      B.check(api().clEnqueueFillBuffer(B.queue(), Buffer.get(), Pattern.data(),
                                        Size, Start, Bytes, 0, nullptr,
                                        nullptr),
              "clEnqueueFillBuffer");
      for (size_t I = 0; I != Bytes; ++I)
        bytesOf(Wanted)[Start + I] = bytesOf(Pattern)[I % Size];
    }
  });
  return compare(B.readBuffer(Buffer, Wanted.size()), Wanted);
}

/// From VRAM to GTT and back, at odd offsets, and more than the staging holds.
static std::string checkTransfers(Bench &B) {
  constexpr size_t Dwords = 5 << 18;
  Words Source = makePattern(Dwords), Wanted(Dwords);
  Memory From = B.makeBuffer(Source), To = B.makeBuffer(Wanted),
         Pinned = B.makeBuffer(Wanted, CL_MEM_ALLOC_HOST_PTR);
  B.runTogether([&] {
    for (size_t Bytes :
         {(4 * Dwords) - 16, size_t(4099), size_t(33), size_t(1)}) {
      size_t Start = Bytes % 7;
      copy(B, Pinned, 5, From, Start, Bytes);
      copy(B, To, 3, Pinned, 5, Bytes);
      std::memcpy(bytesOf(Wanted) + 3, bytesOf(Source) + Start, Bytes);
    }
  });
  return compare(B.readBuffer(To, Dwords), Wanted);
}

/// Each launch reads what the one before has written, or a copy of that, from
/// where the caches have older data.
static std::string checkOneStream(Bench &B) {
  constexpr size_t Items = 1024;
  Words Wanted = makePattern(Items);
  Memory Old = B.makeBuffer(Wanted), New = B.makeBuffer(Wanted);
  B.runTogether([&] {
    for (uint32_t Round = 0; Round != 32; ++Round) {
      // The size of a group is state that all launches share.
      B.enqueue("rotate_and_add", line(Items, Round % 3 == 0 ? 256 : 128),
                {New, Old, Round});
      rotateAndAdd(Wanted, Round);
      if (Round % 2 == 0)
        std::swap(Old, New);
      else
        copy(B, Old, 0, New, 0, Items * 4);
    }
  });
  return compare(B.readBuffer(Old, Items), Wanted);
}

static std::string checkGrowingPool(Bench &B) {
  constexpr size_t Items = 1024, MoreThanAtFirst = 24 << 20;
  Words Wanted = makePattern(Items);
  Memory First = B.makeBuffer(Wanted), Second = B.makeBuffer(Wanted);
  B.launch("rotate_and_add", line(Items, 256), {Second, First, 1U});
  Memory Large = B.makeBuffer(Words(MoreThanAtFirst / 4));
  B.launch("rotate_and_add", line(Items, 256), {Large, Second, 2U});
  B.launch("rotate_and_add", line(Items, 256), {First, Large, 3U});
  for (uint32_t Amount : {1, 2, 3})
    rotateAndAdd(Wanted, Amount);
  return compare(B.readBuffer(First, Items), Wanted);
}

/// Each range has more groups on one axis than a dispatch is given.
static std::string checkSlices(Bench &B) {
  constexpr size_t Long = 66000, Groups = 2 * Long;
  Memory Counts = B.makeBuffer(Words(Groups));
  for (std::array<size_t, 3> Global :
       {std::array<size_t, 3>{Long, 2, 1}, {1, Long, 2}, {2, 1, Long}})
    B.launch("count_groups", {Global, {1, 1, 1}}, {Counts});
  return compare(B.readBuffer(Counts, Groups), Words(Groups, 3));
}

/// More groups than any card holds at once.
static std::string checkFullCard(Bench &B) {
  Words Wanted(1 << 18);
  for (uint32_t I = 0; I != Wanted.size(); ++I)
    Wanted[I] = I ^ 255;
  Memory Out = B.makeBuffer(Words(Wanted.size()));
  B.launch("mirror_groups", line(Wanted.size(), 256), {Out});
  return compare(B.readBuffer(Out, Wanted.size()), Wanted);
}

static std::string checkCrowdedScratch(Bench &B) {
  constexpr uint32_t Items = 1 << 15, Step = 128, Terms = 8192 / Step;
  Words Wanted(Items);
  for (uint32_t I = 0; I != Items; ++I)
    Wanted[I] = I * Terms;
  Memory Sums = B.makeBuffer(Words(Items));
  B.launch("crowd_scratch", line(Items, 256), {Sums, Step});
  return compare(B.readBuffer(Sums, Items), Wanted);
}

/// Has a kernel add 1 to each texel, on its way from one image to another.
static Step checkLayers(const char *Kernel, cl_mem_object_type Type) {
  return {Kernel, Risk::OurState, [=](Bench &B) {
            constexpr size_t Width = 70, Height = 6, Layers = 3;
            cl_image_desc Shape{Type, Width, Height, Layers, Layers,
                                0,    0,     0,      0,      {}};
            std::array<size_t, 3> Size = {Width, Height, Layers};
            if (Type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
              Size = {Width, Layers, 1};
            Words Texels = makePattern(Size[0] * Size[1] * Size[2]);
            Memory To = B.makeImage(Shape, CL_UNSIGNED_INT32, nullptr);
            B.launch(
                Kernel, {Size, {Width, 1, 1}},
                {To, B.makeImage(Shape, CL_UNSIGNED_INT32, Texels.data())});
            for (uint32_t &Texel : Texels)
              ++Texel;
            return compare(B.readImage(To, Size[0], Size[1], Size[2]), Texels);
          }};
}

/// Returns the bytes of an image with one row of \p Values.
static Words writeFloats(Bench &B, cl_channel_type Type,
                         std::array<float, 4> Values) {
  auto Bits = std::bit_cast<std::array<uint32_t, 4>>(Values);
  Memory Image = B.makeImage(Words(Values.size()), Type);
  B.launch("write_floats", line(Values.size(), 1),
           {Image, B.makeBuffer(Words(Bits.begin(), Bits.end()))});
  return B.readImage(Image, Values.size(), 1);
}

/// Unlike integers, these do not bypass the blender.
static std::string checkBlendedWrites(Bench &B) {
  compare(writeFloats(B, CL_UNORM_INT8, {-1, 0.25F, 0.75F, 2}),
          {0xFFBF4000, 0, 0, 0});
  return compare(writeFloats(B, CL_FLOAT, {-0.0F, 1, -2, INFINITY}),
                 {0x80000000, 0x3F800000, 0xC0000000, 0x7F800000});
}

static std::string observeHalfRounding(Bench &B) {
  // Half and three quarters of a half's last place above 1.
  constexpr float Tie = 1 + 0x1p-11F, More = 1 + 0x3p-12F;
  Words Halves = writeFloats(B, CL_HALF_FLOAT, {Tie, More, -Tie, -More});
  if (Halves[0] == 0x3C003C00 && Halves[1] == 0xBC00BC00)
    return "toward zero";
  if (Halves[0] == 0x3C013C00 && Halves[1] == 0xBC01BC00)
    return "to the nearest even";
  return format("gives 0x%08X and 0x%08X", Halves[0], Halves[1]);
}

void addDriverSteps(Plan &Steps) {
  using enum Risk;
  Steps.insert({{"fills", Known, checkFills},
                {"transfers", Known, checkTransfers},
                {"growing_pool", Known, checkGrowingPool},
                {"slices", OurState, checkSlices},
                {"full_card", OurState, checkFullCard},
                {"one_stream", OurState, checkOneStream},
                checkLayers("volumes", CL_MEM_OBJECT_IMAGE3D),
                checkLayers("plane_arrays", CL_MEM_OBJECT_IMAGE2D_ARRAY),
                checkLayers("line_arrays", CL_MEM_OBJECT_IMAGE1D_ARRAY),
                {"blended_writes", OurState, checkBlendedWrites},
                {"probe_half_rounding", OurState, observeHalfRounding},
                {"crowded_scratch", Scratch, checkCrowdedScratch}});
}

} // namespace r600::selftest
