//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// \file
/// Checks registers, clauses, bundles and the control-flow stack.
//
//===----------------------------------------------------------------------===//

#include "Validator.h"
#include <algorithm>
#include <bitset>
#include <map>

namespace r600::isa {

namespace {

using ChannelSet = std::bitset<size_t(NumGprNames) * 4>;

/// State that an ALU clause builds up and that ends with it.
struct ClauseState {
  const Bundle *Previous = nullptr;
  ChannelSet Written;
  std::array<unsigned, 2> Queued = {};
  bool HasAddress = false;
  bool HasPredicate = false;
};

/// The frames on the control-flow stack, innermost last: a loop's is the index
/// of its start, and a push's is empty.
using Stack = std::vector<std::optional<uint32_t>>;

class Validator {
public:
  Validator(const Program &P, const Chip &C, Declared Limits)
      : P(P), C(C), Limits(Limits) {}

  std::vector<Fault> run();

private:
  void report(const Fault &F);
  void report(const char *Rule, uint32_t Address, const std::string &Detail) {
    report(Fault(Rule, Address, Detail));
  }

  void checkGpr(unsigned Gpr, uint32_t Address);
  void checkSlot(const AluInst &I, const Bundle &B);
  void checkSource(const Source &S, const AluInst &I, const CfInst &Cf,
                   ClauseState &State);
  void checkResult(const AluInst &I, ClauseState &State);
  void checkAluClause(const CfInst &Cf);
  void checkFetchClause(const CfInst &Cf);
  void checkClauseGaps();
  void checkDepth(const CfInst &Cf, const Stack &Frames);
  bool pop(const CfInst &Cf, Stack &Frames);
  bool checkStructure(uint32_t Index, Stack &Frames);
  void checkControlFlow();

  const Program &P;
  const Chip &C;
  Declared Limits;
  std::vector<Fault> Faults;
  /// The stack depth with which jumps arrive at later instructions.
  std::multimap<uint32_t, size_t> Arrivals;
};

} // namespace

void Validator::report(const Fault &F) {
  if (llvm::none_of(Faults, [&](const Fault &Earlier) {
        return std::string_view(Earlier.rule()) == F.rule();
      }))
    Faults.push_back(F);
}

void Validator::checkGpr(unsigned Gpr, uint32_t Address) {
  if (Gpr >= Limits.Gprs)
    report("gpr-count", Address,
           format("R%u is used, but the kernel declares %u GPRs", Gpr,
                  Limits.Gprs));
}

void Validator::checkSlot(const AluInst &I, const Bundle &B) {
  auto Fills = [&](unsigned First, unsigned Count) {
    for (unsigned Slot = First; Slot != First + Count; ++Slot)
      if (!B.inSlot(Slot) || B.inSlot(Slot)->Op != I.Op)
        return false;
    return true;
  };
  auto Require = [&](bool Condition, const char *Problem) {
    if (!Condition)
      report("slot", I.Address, format("%s %s", I.Info->Name, Problem));
  };

  Slots Allowed = I.Info->slots(C);
  if (Allowed == Slots::None)
    return report("slot", I.Address,
                  format("%s has no %s", C.Name, I.Info->Name));
  Require(I.Slot != TransSlot || Allowed == Slots::Any ||
              Allowed == Slots::Trans,
          "cannot run in the trans slot");
  Require(Allowed != Slots::Pair || Fills(I.Slot & 2, 2),
          "must fill slots x and y, or z and w");
  Require(Allowed != Slots::Three || Fills(0, 3), "must fill slots x, y and z");
  Require(Allowed != Slots::Four || Fills(0, 4), "must fill slots x to w");
  Require(&I == B.Insts.data() || (&I - 1)->Slot < I.Slot,
          "is out of slot order");
}

void Validator::checkSource(const Source &S, const AluInst &I, const CfInst &Cf,
                            ClauseState &State) {
  if ((S.Negate || S.Absolute) && !I.Info->has(AluInfo::Float))
    report("modifier", I.Address,
           format("%s has a float modifier on an integer", I.Info->Name));
  if (S.Relative && !State.HasAddress)
    report("clause-state", I.Address, "AR is read before its clause sets it");

  switch (S.Kind) {
  case Source::Gpr:
    if (S.Index < MaxGprs || S.Relative)
      checkGpr(S.Index, I.Address);
    else if (!State.Written[(S.Index * 4) + S.Chan])
      report("clause-state", I.Address,
             format("the temporary R%u is read before its clause writes it",
                    S.Index));
    break;
  case Source::Constant:
    if (S.Index >= Cf.Windows[S.Window].Size)
      report("constant-window", I.Address,
             "a constant lies outside the lines that its clause locks");
    break;
  case Source::Previous:
    if (!State.Previous || !State.Previous->inSlot(S.Index))
      report("clause-state", I.Address,
             "PV or PS is read, but the previous bundle left that slot empty");
    break;
  case Source::QueueFront:
  case Source::QueuePop:
    if (State.Queued[S.Index] == 0)
      report("lds-queue", I.Address, "the LDS queue is read while empty");
    else if (S.Kind == Source::QueuePop)
      --State.Queued[S.Index];
    break;
  default:
    break;
  }
}

void Validator::checkResult(const AluInst &I, ClauseState &State) {
  State.Queued[0] += I.Info->has(AluInfo::Queues);
  State.Queued[1] += I.Op == AluOp::LDS_READ2_RET;
  State.HasAddress |= I.Op == AluOp::MOVA_INT;
  State.HasPredicate |= I.UpdatePredicate;
  if (!I.Write)
    return;
  // Mesa and AMD send a result that is only forwarded to the last GPR, which
  // they do not declare.
  if (I.Gpr < MaxGprs - 1 || I.Relative)
    checkGpr(I.Gpr, I.Address);
  State.Written.set((I.Gpr * 4) + I.Chan);
}

void Validator::checkAluClause(const CfInst &Cf) {
  ClauseState State;
  for (const Bundle &B : Cf.Bundles) {
    if (std::optional<Fault> Conflict = checkReadPorts(B, Cf))
      report(*Conflict);
    for (const AluInst &I : B.Insts) {
      checkSlot(I, B);
      for (const Source &S : I.sources())
        checkSource(S, I, Cf, State);
      if (I.Relative && !State.HasAddress)
        report("clause-state", I.Address,
               "AR is read before its clause sets it");
      if (I.Predicated != Predication::Always && !State.HasPredicate)
        report("clause-state", I.Address,
               "the predicate is read before its clause sets it");
    }
    for (const AluInst &I : B.Insts)
      checkResult(I, State);
    State.Previous = &B;
  }
  if (State.Queued[0] + State.Queued[1] != 0)
    report("lds-queue", Cf.Address,
           "the clause leaves results in the LDS queue");
}

void Validator::checkFetchClause(const CfInst &Cf) {
  if (Cf.Fetches.size() > MaxFetchesInClause)
    report("clause-size", Cf.Address,
           format("the clause has %zu fetches; the limit is %u",
                  Cf.Fetches.size(), MaxFetchesInClause));
  if (Cf.Op == CfOp::VC && C.has(Chip::NoVertexCache))
    report("encoding", Cf.Address, format("%s has no vertex cache", C.Name));
  ChannelSet Fetched;
  for (const FetchInst &F : Cf.Fetches) {
    for (uint8_t Chan : F.SrcSelect) {
      if (Chan >= 4)
        continue;
      checkGpr(F.SrcGpr, F.Address);
      if (Fetched[(F.SrcGpr * 4) + Chan])
        report("clause-state", F.Address,
               "a fetch takes its address from another in the same clause");
    }
    for (unsigned Chan = 0; Chan != 4; ++Chan) {
      if (F.DstSelect[Chan] == SelectNothing)
        continue;
      checkGpr(F.DstGpr, F.Address);
      Fetched.set((F.DstGpr * 4) + Chan);
    }
  }
}

/// The count of an oversized ALU clause wraps around, which leaves a gap of a
/// whole clause before the next one.
void Validator::checkClauseGaps() {
  std::map<uint32_t, const CfInst *> Clauses;
  for (const CfInst &Cf : P.Insts)
    if (Cf.ClauseBytes != 0)
      Clauses[Cf.ClauseAddress] = &Cf;
  const CfInst *Last = nullptr;
  for (auto [Address, Cf] : Clauses) {
    if (Last && Last->Info->Kind == CfInfo::Alu &&
        Address >= Last->ClauseAddress + Last->ClauseBytes + MaxAluClauseBytes)
      report("clause-size", Last->Address,
             format("the ALU clause takes %u slots; the limit is 128",
                    (Address - Last->ClauseAddress) / 8));
    Last = Cf;
  }
}

/// Counts as Mesa does, whose allowances were found on real cards.
void Validator::checkDepth(const CfInst &Cf, const Stack &Frames) {
  unsigned Pushes = llvm::count(Frames, std::nullopt);
  unsigned Loops = Frames.size() - Pushes;
  bool IsCayman = C.has(Chip::Cayman);
  unsigned Elements =
      (Loops * C.stackEntrySize()) + Pushes + (IsCayman ? 2 : Pushes != 0);
  unsigned Entries = divideUp(Elements, 4);
  if (Entries > Limits.StackEntries)
    report("stack-size", Cf.Address,
           format("the stack needs %u entries, but the kernel declares %u",
                  Entries, Limits.StackEntries));

  bool IsUnsafe =
      IsCayman ? Loops > 1
               : C.has(Chip::PushErratum) && Elements % C.stackEntrySize() <= 1;
  if (Cf.Op == CfOp::ALU_PUSH_BEFORE && IsUnsafe)
    report("push-erratum", Cf.Address,
           format("ALU_PUSH_BEFORE is unreliable at this depth on %s; it "
                  "must be a PUSH and an ALU",
                  C.Name));
}

bool Validator::pop(const CfInst &Cf, Stack &Frames) {
  for (unsigned N = 0; N != Cf.PopCount; ++N) {
    if (Frames.empty() || Frames.back())
      return false;
    Frames.pop_back();
  }
  return true;
}

/// Steps \p Frames over one instruction. Returns whether it nests properly.
bool Validator::checkStructure(uint32_t Index, Stack &Frames) {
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

void Validator::checkControlFlow() {
  // No declaration can cover more, so the depth has been reported by then.
  constexpr size_t MaxFrames = 1024;
  Stack Frames;
  for (uint32_t Index = 0; Index != P.Insts.size(); ++Index) {
    if (!checkStructure(Index, Frames))
      return report(
          "control-flow", P.Insts[Index].Address,
          format("%s does not nest with the loops and pushes around it",
                 P.Insts[Index].Info->Name));
    if (Frames.size() > MaxFrames)
      return;
  }
  if (!Frames.empty())
    report("control-flow", P.Insts.back().Address,
           "the program ends inside a loop or a push");
}

std::vector<Fault> Validator::run() {
  if (Limits.Gprs > MaxGprs)
    report("gpr-count", 0,
           format("the kernel declares %u GPRs; the limit is %u", Limits.Gprs,
                  MaxGprs));
  for (const CfInst &Cf : P.Insts) {
    checkAluClause(Cf);
    checkFetchClause(Cf);
    bool IsRat = Cf.Info->Kind == CfInfo::Rat;
    if (IsRat || Cf.Info->Kind == CfInfo::Scratch)
      checkGpr(Cf.Export.DataGpr, Cf.Address);
    if (IsRat || Cf.Export.Scratch.Indexed)
      checkGpr(Cf.Export.IndexGpr, Cf.Address);
  }
  checkClauseGaps();
  checkControlFlow();
  return std::move(Faults);
}

std::vector<Fault> validate(const Program &P, const Chip &C, Declared Limits) {
  return Validator(P, C, Limits).run();
}

} // namespace r600::isa
