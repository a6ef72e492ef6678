// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Translates a kernel's control flow, and through that its clauses.

#include "simulator/checker/Probes.h"
#include "simulator/translator/Decode.h"
#include "simulator/translator/Emitter.h"
#include <algorithm>

namespace r600::card {

using isa::CfOp;

namespace {

class Translator {
public:
  Translator(Kernel &K, const isa::Chip &C, TranslationMode Mode)
      : K(K), E(K, C, Mode) {}
  void run();

private:
  void control(Handler Run, unsigned Position) {
    E.emit(Run, {}, {}, Unmasked, Position);
  }
  void branch(Handler Run, unsigned Position, const isa::CfInst &Cf) {
    Branches.emplace_back(K.Ops.size(), Cf.Target);
    control(Run, Position);
  }
  void grow(unsigned Positions) {
    Depth += Positions;
    K.StackSize = std::max(K.StackSize, Depth);
  }
  void jump(const isa::CfInst &Cf) {
    branch(Cf.PopCount ? ops::jumpAndPop : ops::jump, Depth - Cf.PopCount, Cf);
  }
  void translateBranch(const isa::CfInst &Cf);
  void translateLeavingClause(const isa::CfInst &Cf);
  void translate(const isa::CfInst &Cf);
  void setIds();

  Kernel &K;
  Emitter E;
  struct Loop {
    /// A position on the stack, and the index of its LOOP_END.
    unsigned Frame, End;
  };

  /// The first free position on the stack.
  unsigned Depth = 0;
  std::vector<Loop> Loops;
  /// The index of an operation, and of the instruction that it branches to.
  std::vector<std::pair<size_t, uint32_t>> Branches;
};

} // namespace

void Translator::translateBranch(const isa::CfInst &Cf) {
  switch (Cf.Op) {
  case CfOp::LOOP_START_DX10:
    K.HasLoops = true;
    Loops.push_back({Depth, Cf.Target - 1});
    branch(ops::startLoop, Depth, Cf);
    return grow(ops::LoopFrameSize);
  case CfOp::LOOP_END:
    Depth = Loops.back().Frame;
    Loops.pop_back();
    return branch(ops::endLoop, Depth, Cf);
  case CfOp::LOOP_BREAK:
    return branch(ops::breakLoop, Loops.back().Frame, Cf);
  case CfOp::LOOP_CONTINUE:
    return branch(ops::continueLoop, Loops.back().Frame, Cf);
  case CfOp::ELSE:
    control(ops::invertActiveLanes, Depth - 1);
    return jump(Cf);
  case CfOp::JUMP:
    return jump(Cf);
  default:
    return;
  }
}

/// The lanes that the clause makes inactive leave the loop, or its round.
void Translator::translateLeavingClause(const isa::CfInst &Cf) {
  control(ops::push, Depth);
  grow(1);
  translateAluClause(E, Cf);
  control(ops::invertActiveLanes, --Depth);
  Branches.emplace_back(K.Ops.size(), Loops.back().End);
  control(Cf.Op == CfOp::ALU_BREAK ? ops::breakLoop : ops::continueLoop,
          Loops.back().Frame);
  control(ops::pop, Depth);
}

void Translator::translate(const isa::CfInst &Cf) {
  E.trace({.Address = Cf.Address, .Cf = &Cf}, {}, ActiveLanes);
  if (Cf.Op == CfOp::PUSH || Cf.Op == CfOp::ALU_PUSH_BEFORE) {
    control(ops::push, Depth);
    grow(1);
  }

  switch (Cf.Info->Kind) {
  case isa::CfInfo::Alu:
    if (Cf.Op == CfOp::ALU_BREAK || Cf.Op == CfOp::ALU_CONTINUE)
      translateLeavingClause(Cf);
    else
      translateAluClause(E, Cf);
    break;
  case isa::CfInfo::Fetch:
    translateFetchClause(E, Cf);
    break;
  case isa::CfInfo::Rat:
  case isa::CfInfo::Scratch:
    translateExport(E, Cf);
    break;
  case isa::CfInfo::Branch:
    translateBranch(Cf);
    break;
  case isa::CfInfo::Control:
    if (Cf.Op == CfOp::WAIT_ACK && E.Mode.Check)
      E.emit(ops::waitForWrites);
    break;
  }

  if (Cf.PopCount != 0 &&
      (Cf.Op == CfOp::POP || Cf.Info->Kind == isa::CfInfo::Alu)) {
    Depth -= Cf.PopCount;
    control(ops::pop, Depth);
  }
  if (Cf.EndsProgram)
    E.emit(ops::end);
}

/// Whether the program may read what a channel holds when it starts.
static bool mayReadAtStart(const isa::Program &P, unsigned Gpr, unsigned Chan) {
  bool AllLanesRun = true;
  for (const isa::CfInst &Cf : P.Insts) {
    for (const isa::Bundle &B : Cf.Bundles) {
      bool IsWritten = false;
      for (const isa::AluInst &I : B.Insts) {
        for (const isa::Source &S : I.sources())
          if (S.Kind == isa::Source::Gpr && S.Chan == Chan &&
              (S.Relative || S.Index == Gpr))
            return true;
        IsWritten |= I.Write && !I.Relative && I.Gpr == Gpr && I.Chan == Chan &&
                     I.Predicated == isa::Predication::Always;
      }
      if (IsWritten && AllLanesRun)
        return false;
    }
    for (const isa::FetchInst &F : Cf.Fetches) {
      if (F.SrcGpr == Gpr && std::ranges::count(F.SrcSelect, Chan))
        return true;
      if (F.DstGpr == Gpr && F.DstSelect[Chan] != isa::SelectNothing &&
          AllLanesRun)
        return false;
    }
    bool IsRaw = Cf.Op == CfOp::MEM_RAT_CACHELESS && storesDwords(Cf.Export.Op);
    if ((Cf.Info->Kind == isa::CfInfo::Rat ||
         Cf.Info->Kind == isa::CfInfo::Scratch) &&
        ((Cf.Export.DataGpr == Gpr &&
          (!IsRaw || (Cf.Export.ComponentMask >> Chan & 1))) ||
         (Cf.Export.IndexGpr == Gpr && (!IsRaw || Chan == 0))))
      return true;
    AllLanesRun &=
        Cf.Info->Kind != isa::CfInfo::Branch &&
        std::ranges::none_of(Cf.Bundles, [](const isa::Bundle &B) {
          return std::ranges::any_of(B.Insts, &isa::AluInst::UpdateExecMask);
        });
  }
  return false;
}

/// A short kernel would spend much of its time on those that it never reads.
void Translator::setIds() {
  for (uint32_t Axis = 0; Axis != 3; ++Axis)
    for (auto [Gpr, From] : {std::pair(0U, row::LocalIds + (Axis * RowBytes)),
                             {1U, row::GroupIds + (Axis * UniformBytes)}})
      if (mayReadAtStart(K.Program, Gpr, Axis))
        E.compute(isa::AluOp::MOV, gpr(Gpr, Axis), {Operand{From}});
}

void Translator::run() {
  setIds();
  std::vector<size_t> Starts;
  for (const isa::CfInst &Cf : K.Program.Insts) {
    Starts.push_back(K.Ops.size());
    if (E.Mode.Check && Cf.Info->Kind != isa::CfInfo::Branch)
      E.emit(ops::yield);
    if (E.Mode.Count)
      control(ops::count, Starts.size() - 1);
    translate(Cf);
  }
  for (auto [Index, Target] : Branches)
    K.Ops[Index].Dst = uint32_t(Starts[Target] - Index);
}

std::unique_ptr<Kernel> translate(std::span<const uint8_t> Code,
                                  const isa::Chip &C, TranslationMode Mode) {
  auto K = std::make_unique<Kernel>();
  K->Program = isa::decode(Code, C);
  for (const Fault &F : isa::validate(K->Program, C, Mode.Limits))
    if (isa::getSeverity(F) == isa::Severity::Fatal)
      throw Fault(F);
  K->Code.assign(Code.begin(), Code.begin() + K->Program.Bytes);
  // Probes find the same mistakes sooner, and say more.
  for (const isa::CfInst &Cf : K->Program.Insts)
    K->HasProbes |= std::ranges::any_of(Cf.Fetches, isProbe);
  Mode.Check &= !K->HasProbes;
  Translator(*K, C, Mode).run();
  return K;
}

} // namespace r600::card
