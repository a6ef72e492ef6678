// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The pipe interface: programs, the pool, and colours.

#include "Recorder.h"
#include "gtest/gtest.h"
#include <bit>
#include <cmath>
#include <random>

using namespace r600;
using namespace r600::pipe;

constexpr size_t MiB = 1 << 20;

static std::optional<DeviceError::KindType> errorOf(auto Call) {
  try {
    Call();
    return std::nullopt;
  } catch (const DeviceError &E) {
    return E.Kind;
  }
}

namespace {

class Screens : public testing::Test {
protected:
  Screens() { Card.Device->Info.PoolBytes = 96 * MiB; }

  /// Makes a resource with \p Mark in its first and last dwords.
  std::unique_ptr<Resource> make(size_t Bytes, uint32_t Mark) {
    auto Made = Card.createResource(Bytes);
    for (size_t At : {size_t(0), Bytes - 4})
      Work->copy({Made.get(), At}, Place::onHost(&Mark), {4, 1, 1});
    return Made;
  }
  bool hasMark(Resource &R, uint32_t Mark) {
    uint32_t First = 0, Last = 0;
    Work->copy(Place::onHost(&First), {&R}, {4, 1, 1});
    Work->copy(Place::onHost(&Last), {&R, R.Bytes - 4}, {4, 1, 1});
    Work->finish();
    return First == Mark && Last == Mark;
  }
  size_t poolBytes() const {
    driver::SharedBuffer Pool = Card.Memory.locate(nullptr).Buffer;
    return Pool ? Pool->Size : 0;
  }

  driver::Screen Card{test::openCard("cypress")};
  std::unique_ptr<Context> Work = Card.createContext();
};

} // namespace

TEST_F(Screens, OnlyABinaryBecomesAComputeState) {
  auto Reason = [&](ShaderIr Kind) -> std::string {
    try {
      Card.createComputeState({Kind, "COMP\nEND"});
      return "";
    } catch (const DeviceError &E) {
      EXPECT_EQ(E.Kind, DeviceError::BadProgram);
      return E.what();
    }
  };
  EXPECT_TRUE(Reason(PIPE_SHADER_IR_TGSI).ends_with("takes only binaries"));
  EXPECT_TRUE(Reason(PIPE_SHADER_IR_NIR).ends_with("takes only binaries"));
  EXPECT_NE(Reason(PIPE_SHADER_IR_BINARY), "");
  EXPECT_NE(Reason(PIPE_SHADER_IR_BINARY), Reason(PIPE_SHADER_IR_NIR));
}

TEST_F(Screens, GapsDoNotLimitAResource) {
  auto Low = make(32 * MiB, 1), A = make(4, 2), High = make(32 * MiB, 3),
       B = make(4, 4);
  Work->finish();
  Low = nullptr;
  High = nullptr;
  auto Large = make(95 * MiB, 5);
  EXPECT_TRUE(hasMark(*A, 2) && hasMark(*B, 4) && hasMark(*Large, 5));
  EXPECT_EQ(errorOf([&] { make(MiB, 6); }), DeviceError::OutOfMemory);
}

TEST_F(Screens, ThePoolShrinks) {
  auto Large = make(64 * MiB, 1), Small = make(4, 2);
  Work->finish();
  Work->trimMemory();
  EXPECT_GT(poolBytes(), 64 * MiB);
  Large = nullptr;
  Work->trimMemory();
  EXPECT_EQ(poolBytes(), 16 * MiB);
  EXPECT_TRUE(hasMark(*Small, 2));

  // With nothing left, that needs no command.
  Large = make(64 * MiB, 1);
  Work->finish();
  Large = nullptr;
  Small = nullptr;
  EXPECT_EQ(poolBytes(), 0U);
}

TEST_F(Screens, RandomResourcesKeepTheirContents) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  std::array<std::pair<std::unique_ptr<Resource>, uint32_t>, 12> Slots;
  for (uint32_t Step = 0; Step != 400; ++Step) {
    auto &[Held, Mark] = Slots[Random() % Slots.size()];
    if (Held) {
      ASSERT_TRUE(hasMark(*Held, Mark)) << Step;
      Held = nullptr;
      Work->trimMemory();
      continue;
    }
    size_t Bytes = 8 + (Random() % (Random() % 3 == 0 ? 32 * MiB : 4096));
    if (Bytes + 1024 <= Card.freeBytes())
      Held = make(Bytes, Mark = Step);
  }
  Work->finish();
}

/// The values are those of the specification's conversion rules.
TEST(Formats, AColourIsConvertedAsByAWrite) {
  using enum Channel;
  using Bytes = std::vector<uint8_t>;
  const float Reals[] = {0.5, -2, NAN, 2};
  EXPECT_EQ((ImageFormat{"RGBA", 1, Unorm}).pack(Reals),
            Bytes({128, 0, 0, 255}));
  EXPECT_EQ((ImageFormat{"BGRA", 1, Unorm}).pack(Reals),
            Bytes({0, 0, 128, 255}));
  EXPECT_EQ((ImageFormat{"R", 2, Snorm}).pack(Reals), Bytes({0, 0x40}));
  const int32_t Integers[] = {-200, 300, 5, -1};
  EXPECT_EQ((ImageFormat{"RGBA", 1, Sint}).pack(Integers),
            Bytes({128, 127, 5, 255}));
  EXPECT_EQ((ImageFormat{"RGBA", 1, Uint}).pack(Integers),
            Bytes({255, 255, 5, 255}));
  // Toward zero.
  const float Halves[] = {1.0009F, 1e9F, 0, 0};
  EXPECT_EQ((ImageFormat{"RG", 2, Float}).pack(Halves),
            Bytes({0, 0x3C, 0xFF, 0x7B}));
}
