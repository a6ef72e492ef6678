//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The rules for branches, loops and their stack.
//
//===----------------------------------------------------------------------===//

#include "Findings.h"
#include <algorithm>
#include <map>

namespace r600::isa {
namespace {

/// The frames on the control-flow stack, innermost last: a loop's is the index
/// of its start, and a push's is empty.
using Stack = std::vector<std::optional<uint32_t>>;

class FlowChecker {
public:
  FlowChecker(const Program &P, const Chip &C, Findings &Found)
      : P(P), C(C), Found(Found) {}

  void run();

private:
  void checkDepth(const CfInst &Cf, const Stack &Frames);
  bool pop(const CfInst &Cf, Stack &Frames);
  bool checkStructure(uint32_t Index, Stack &Frames);

  const Program &P;
  const Chip &C;
  Findings &Found;
  /// The stack depth with which jumps arrive at later instructions.
  std::multimap<uint32_t, size_t> Arrivals;
};

} // namespace

/// Section 3.6.5, and the note that opens chapter 4. This counts as Mesa does,
/// whose allowances were found on real cards.
void FlowChecker::checkDepth(const CfInst &Cf, const Stack &Frames) {
  unsigned Pushes = llvm::count(Frames, std::nullopt);
  unsigned Loops = Frames.size() - Pushes;
  bool IsCayman = C.has(Chip::Cayman);
  unsigned Elements =
      (Loops * C.stackEntrySize()) + Pushes + (IsCayman ? 2 : Pushes != 0);
  unsigned Entries = divideUp(Elements, 4);
  // AMD declares no room for the push that is part of a break.
  bool Leaves = Cf.Op == CfOp::ALU_BREAK || Cf.Op == CfOp::ALU_CONTINUE;
  if (!Leaves && Entries > Found.Limits.StackEntries)
    Found.report(
        "stack-size", Cf.Address,
        format("the stack needs %u entries, but the kernel declares %u",
               Entries, Found.Limits.StackEntries));

  bool IsUnsafe =
      IsCayman ? Loops > 1
               : C.has(Chip::PushErratum) && Elements % C.stackEntrySize() <= 1;
  if (Cf.Info->Kind == CfInfo::Alu && IsUnsafe)
    Found.report("push-erratum", Cf.Address,
                 format("%s is unreliable at this depth on %s; it needs a PUSH "
                        "of its own and a plain ALU",
                        Cf.Info->Name, C.Name));
}

bool FlowChecker::pop(const CfInst &Cf, Stack &Frames) {
  for (unsigned N = 0; N != Cf.PopCount; ++N) {
    if (Frames.empty() || Frames.back())
      return false;
    Frames.pop_back();
  }
  return true;
}

/// Steps \p Frames over one instruction. Returns whether it nests properly,
/// by section 3.7.
bool FlowChecker::checkStructure(uint32_t Index, Stack &Frames) {
  const CfInst &Cf = P.Insts[Index];
  auto [First, Last] = Arrivals.equal_range(Index);
  if (std::any_of(First, Last, [&](auto Arrival) {
        return Arrival.second != Frames.size();
      }))
    return false;

  auto Loop = std::find_if(Frames.rbegin(), Frames.rend(),
                           [](auto Frame) { return Frame.has_value(); });
  uint32_t LoopExit = Loop == Frames.rend() ? 0 : P.Insts[**Loop].Target;
  switch (Cf.Op) {
  case CfOp::LOOP_START_DX10:
  case CfOp::PUSH:
  case CfOp::ALU_PUSH_BEFORE:
    Frames.push_back(Cf.Op == CfOp::LOOP_START_DX10 ? std::optional(Index)
                                                    : std::nullopt);
    checkDepth(Cf, Frames);
    return Cf.Op != CfOp::PUSH || Cf.Target == Index + 1;
  case CfOp::LOOP_END:
    if (LoopExit != Index + 1 || Frames.back() != Cf.Target - 1)
      return false;
    Frames.pop_back();
    return true;
  case CfOp::LOOP_BREAK:
  case CfOp::LOOP_CONTINUE:
    return Cf.Target + 1 == LoopExit;
  case CfOp::ALU_BREAK:
  case CfOp::ALU_CONTINUE:
    Frames.emplace_back();
    checkDepth(Cf, Frames);
    Frames.pop_back();
    return LoopExit != 0;
  case CfOp::JUMP:
  case CfOp::ELSE: {
    Stack Arriving = Frames;
    if (Cf.Target <= Index || (LoopExit != 0 && Cf.Target >= LoopExit) ||
        (Cf.Op == CfOp::ELSE && (Frames.empty() || Frames.back())) ||
        !pop(Cf, Arriving))
      return false;
    Arrivals.emplace(Cf.Target, Arriving.size());
    return true;
  }
  case CfOp::POP:
    return Cf.Target == Index + 1 && pop(Cf, Frames);
  default:
    return pop(Cf, Frames);
  }
}

void FlowChecker::run() {
  // No declaration can cover more, so the depth has been reported by then.
  constexpr size_t MaxFrames = 1024;
  Stack Frames;
  for (uint32_t Index = 0; Index != P.Insts.size(); ++Index) {
    if (!checkStructure(Index, Frames))
      return Found.report(
          "control-flow", P.Insts[Index].Address,
          format("%s does not nest with the loops and pushes around it",
                 P.Insts[Index].Info->Name));
    if (Frames.size() > MaxFrames)
      return;
  }
  if (!Frames.empty())
    Found.report("control-flow", P.Insts.back().Address,
                 "the program ends inside a loop or a push");
}

void checkControlFlow(const Program &P, const Chip &C, Findings &Found) {
  FlowChecker(P, C, Found).run();
}

} // namespace r600::isa
