//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A bundle reads its operands over three cycles. In each, it can read one GPR
/// for each channel; an instruction's bank swizzle says in which cycle it reads
/// each source. It can also read two halves of constant-buffer elements.
/// Sections 4.7.4 to 4.7.9 of the Evergreen manual have these rules.
//
//===----------------------------------------------------------------------===//

#include "Validator.h"

namespace r600::isa {

namespace {

using Cycles = std::array<uint8_t, 3>;
constexpr Cycles VectorSwizzles[] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                     {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
constexpr Cycles TransSwizzles[] = {{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};

class Ports {
public:
  bool readGpr(const Source &S, unsigned Cycle) {
    return claim(Gprs[Cycle][S.Chan], S.Index);
  }

  bool readConstant(const Source &S, const ConstantWindow &Window) {
    uint32_t Half =
        Window.Buffer << 16 | (Window.First + S.Index) << 1 | S.Chan / 2;
    return claim(Constants[0], Half) || claim(Constants[1], Half);
  }

private:
  static bool claim(std::optional<uint32_t> &Port, uint32_t Address) {
    if (!Port)
      Port = Address;
    return Port == Address;
  }

  std::optional<uint32_t> Gprs[3][4];
  std::optional<uint32_t> Constants[2];
};

} // namespace

static llvm::ArrayRef<Cycles> getSwizzles(const AluInst &I) {
  if (I.Slot == TransSlot)
    return TransSwizzles;
  return VectorSwizzles;
}

static bool isConstant(const Source &S) {
  return S.Kind == Source::Constant || S.Kind == Source::Literal ||
         S.Kind == Source::Inline;
}

static std::optional<Fault> readSources(const AluInst &I, const CfInst &Clause,
                                        Ports &Used) {
  bool IsTrans = I.Slot == TransSlot;
  llvm::ArrayRef<Cycles> Swizzles = getSwizzles(I);
  if (I.BankSwizzle >= Swizzles.size())
    return Fault("bank-swizzle", I.Address,
                 format("its slot has no bank swizzle %u", I.BankSwizzle));

  // The trans slot spends its first cycles on its constants.
  unsigned BusyCycles = IsTrans ? llvm::count_if(I.sources(), isConstant) : 0;
  if (BusyCycles > 2)
    return Fault("constant-port", I.Address,
                 "the trans slot reads three constants");

  for (unsigned N = 0; N != I.Info->Sources; ++N) {
    const Source &S = I.Src[N];
    unsigned Cycle = Swizzles[I.BankSwizzle][N];
    if (S.Kind == Source::Constant &&
        !Used.readConstant(S, Clause.Windows[S.Window]))
      return Fault("constant-port", I.Address,
                   "the bundle reads more than two pairs of constants");
    if ((S.Kind == Source::Gpr || S.Kind == Source::Previous) &&
        Cycle < BusyCycles)
      return Fault("bank-swizzle", I.Address,
                   format("the trans slot reads source %u in cycle %u, which a "
                          "constant takes",
                          N, Cycle));
    bool RepeatsFirst = !IsTrans && N == 1 && I.Src[0].Kind == Source::Gpr &&
                        I.Src[0].Index == S.Index && I.Src[0].Chan == S.Chan;
    if (S.Kind == Source::Gpr && !RepeatsFirst && !Used.readGpr(S, Cycle))
      return Fault("read-port", I.Address,
                   format("two GPRs are read on channel %c in cycle %u",
                          "xyzw"[S.Chan], Cycle));
  }
  return std::nullopt;
}

/// The two buses of LDS deliver in cycles 0 and 1. Section 8.3.1 says so of
/// direct reads, and AMD's code reads the queues likewise.
bool readsQueuesInTime(const AluInst &I) {
  llvm::ArrayRef<Cycles> Swizzles = getSwizzles(I);
  for (auto [N, S] : llvm::enumerate(I.sources()))
    if (S.isQueue() && I.BankSwizzle < Swizzles.size() &&
        Swizzles[I.BankSwizzle][N] != S.Index)
      return false;
  return true;
}

std::optional<Fault> checkReadPorts(const Bundle &B, const CfInst &Clause) {
  Ports Used;
  for (const AluInst &I : B.Insts)
    if (std::optional<Fault> Conflict = readSources(I, Clause, Used))
      return Conflict;
  return std::nullopt;
}

} // namespace r600::isa
