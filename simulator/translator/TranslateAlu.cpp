// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns the bundles of an ALU clause, whose slots run at once, into a sequence
/// with the same effect.

#include "simulator/translator/Emitter.h"
#include <algorithm>
#include <deque>

namespace r600::card {

using isa::AluInfo;
using isa::AluInst;
using isa::AluOp;
using isa::Source;

namespace {

using Sources = std::array<Operand, 3>;

class ClauseTranslator {
public:
  ClauseTranslator(Emitter &E, const isa::CfInst &Cf) : E(E), Cf(Cf) {}
  void run();

private:
  Operand read(const Source &S, const AluInst &I);
  Operand modify(Operand Value, const Source &S);
  bool isNeeded(const AluInst &I) const;
  Operand destination(const AluInst &I);
  void setFlushing(bool Flush);

  Operand translatePlain(const AluInst &I);
  Operand translateWideShift(const AluInst &I);
  Operand translateLds(const AluInst &I);
  Operand translateLaneCount(const AluInst &I);
  Operand translateDot(const AluInst &I);
  Operand translateDouble(const AluInst &I);
  Operand translatePredicate(const AluInst &I);
  Operand translate(const AluInst &I);
  Operand scale(Operand Value, const AluInst &I);
  void commit(const AluInst &I);
  void translateBundle();

  static MaskKind maskOf(const AluInst &I) {
    return I.Predicated == isa::Predication::Always   ? ActiveLanes
           : I.Predicated == isa::Predication::IfTrue ? PredicateTrue
                                                      : PredicateFalse;
  }
  uint32_t siteOf(const AluInst &I, unsigned Gpr = 0, unsigned Chan = 0) {
    return E.site({.Address = I.Address,
                   .Cf = &Cf,
                   .Alu = &I,
                   .Gpr = uint8_t(Gpr),
                   .Chan = uint8_t(Chan)});
  }

  Emitter &E;
  const isa::CfInst &Cf;
  const isa::Bundle *Current = nullptr;
  /// By slot.
  std::array<Sources, isa::NumSlots> Inputs;
  std::array<Operand, isa::NumSlots> Results, Previous;
  /// The entries of the LDS queues A and B, which move together.
  std::deque<std::array<Operand, 2>> Queue;
  unsigned QueueRowsUsed = 0;
  bool Flushing = true;
};

} // namespace

Operand ClauseTranslator::read(const Source &S, const AluInst &I) {
  switch (S.Kind) {
  case Source::Gpr:
    if (!S.Relative)
      return gpr(S.Index, S.Chan);
    return {E.emit(ops::byLane<ops::readRelative>, E.temporary(),
                   {Operand{row::AddressRegister}}, maskOf(I),
                   siteOf(I, S.Index, S.Chan))
                .Dst};
  case Source::Constant: {
    const isa::ConstantWindow &Window = Cf.Windows[S.Window];
    return E.uniform(
        {Window.Buffer, ((Window.First + S.Index) * 4) + S.Chan, I.Address});
  }
  case Source::Previous:
    return Previous[S.Index];
  case Source::QueueFront:
  case Source::QueuePop:
    return Queue.front()[S.Index];
  case Source::WaveId:
    return {row::WaveId};
  case Source::EngineId:
    return E.literal(0);
  default:
    return E.literal(S.Index);
  }
}

Operand ClauseTranslator::modify(Operand Value, const Source &S) {
  constexpr uint32_t Sign = 1U << 31;
  if (!S.Negate && !S.Absolute)
    return Value;
  if (S.Kind == Source::Literal || S.Kind == Source::Inline)
    return E.literal((S.Absolute ? S.Index & ~Sign : S.Index) ^
                     (S.Negate ? Sign : 0));
  AluOp Opcode = !S.Absolute ? AluOp::XOR_INT
                 : S.Negate  ? AluOp::OR_INT
                             : AluOp::AND_INT;
  return E.compute(Opcode, E.temporary(),
                   {Value, E.literal(S.Negate ? Sign : ~Sign)});
}

bool ClauseTranslator::isNeeded(const AluInst &I) const {
  if (I.Write || I.Op == AluOp::MOVA_INT)
    return true;
  if (Current == &Cf.Bundles.back())
    return false;
  for (const AluInst &Next : Current[1].Insts)
    for (const Source &S : Next.sources())
      if (S.Kind == Source::Previous && S.Index == I.Slot)
        return true;
  return false;
}

/// A result goes straight to its register, unless the bundle still needs the
/// old value.
Operand ClauseTranslator::destination(const AluInst &I) {
  Operand Register = gpr(I.Gpr, I.Chan);
  if (!I.Write || I.Relative || I.Clamp || I.OutputModifier)
    return E.temporary();
  for (const AluInst &Other : Current->Insts) {
    bool ReadsLater = &Other > &I || Other.Info->has(AluInfo::Predicate);
    if ((ReadsLater && std::ranges::count(Inputs[Other.Slot], Register)) ||
        (&Other != &I && Other.Write && gpr(Other.Gpr, Other.Chan) == Register))
      return E.temporary();
  }
  return Register;
}

/// The host has one mode for both precisions, and the card has one for each.
void ClauseTranslator::setFlushing(bool Flush) {
  if (Flush != Flushing)
    E.emit(ops::setFlushing, {}, {}, Unmasked, Flush);
  Flushing = Flush;
}

Operand ClauseTranslator::translatePlain(const AluInst &I) {
  Operand Dst = destination(I);
  MaskKind Mask = Dst == gpr(I.Gpr, I.Chan) ? maskOf(I) : Unmasked;
  if (I.Op == AluOp::FLT_TO_INT_TRUNC ||
      (I.Op == AluOp::FLT_TO_INT && E.Chip.has(isa::Chip::Cayman)))
    E.emit(ops::findTruncateToInt(), Dst, Inputs[I.Slot], Mask);
  else if (I.Op == AluOp::FLT32_TO_FLT16 &&
           E.Mode.Quirks.has(Guess::HalfRounding))
    E.emit(ops::byLane<ops::truncateToHalf>, Dst, Inputs[I.Slot], Mask);
  else
    E.compute(I.Op == AluOp::MOVA_INT ? AluOp::MOV : I.Op, Dst, Inputs[I.Slot],
              Mask);
  return Dst;
}

/// A count above 31 shifts all bits out.
Operand ClauseTranslator::translateWideShift(const AluInst &I) {
  auto [Value, Count, Unused] = Inputs[I.Slot];
  Operand Narrow = E.compute(I.Op, E.temporary(), {Value, Count});
  Operand Wide = I.Op == AluOp::ASHR_INT
                     ? E.compute(I.Op, E.temporary(), {Value, E.literal(31)})
                     : E.literal(0);
  Operand Excess =
      E.compute(AluOp::AND_INT, E.temporary(), {Count, E.literal(~31U)});
  return E.compute(AluOp::CNDE_INT, Narrow, {Excess, Narrow, Wide});
}

Operand ClauseTranslator::translateLds(const AluInst &I) {
  if (I.Info->has(AluInfo::Queues))
    Queue.emplace_back();
  auto Enqueue = [&](unsigned Which) {
    return Queue.back()[Which] = {row::Queue + (QueueRowsUsed++ * RowBytes)};
  };
  bool ReadsTwo = I.Op == AluOp::LDS_READ2_RET;
  Handler Fast = ops::findLdsAccess(ReadsTwo ? AluOp::LDS_READ_RET : I.Op);
  Handler Run = Fast ? Fast : ops::byLane<ops::accessLds>;
  Operand Dst = I.Info->has(AluInfo::Queues) ? Enqueue(0) : Operand();
  E.observe();
  E.emit(Run, Dst, Inputs[I.Slot], maskOf(I), siteOf(I));
  if (ReadsTwo)
    E.emit(Run, Enqueue(1), {Inputs[I.Slot][1]}, maskOf(I), siteOf(I));
  return Dst;
}

/// The low half's count takes in that of the high half, from the next slot.
Operand ClauseTranslator::translateLaneCount(const AluInst &I) {
  auto Count = [&](unsigned Slot, unsigned FirstLane) {
    return Operand{E.emit(ops::byLane<ops::countLowerLanes>, E.temporary(),
                          Inputs[Slot], Unmasked, FirstLane)
                       .Dst};
  };
  if (I.Op == AluOp::MBCNT_32HI_INT)
    return Count(I.Slot, 32);
  const AluInst *High = Current->inSlot(I.Slot + 1);
  if (!High || High->Op != AluOp::MBCNT_32HI_INT)
    throw Fault(
        "slot", I.Address,
        format("%s needs MBCNT_32HI_INT in the next slot", I.Info->Name));
  return E.compute(AluOp::ADD_INT, E.temporary(),
                   {Count(I.Slot, 0), Count(High->Slot, 32)});
}

Operand ClauseTranslator::translateDot(const AluInst &I) {
  Operand Sum = E.literal(asBits(-0.0F));
  Operand Dst = E.temporary();
  for (unsigned Slot = 0; Slot != 4; ++Slot)
    Sum = E.compute(I.Op == AluOp::DOT4 ? AluOp::MULADD : AluOp::MULADD_IEEE,
                    Dst, {Inputs[Slot][0], Inputs[Slot][1], Sum});
  return Sum;
}

/// The first of an instruction's slots has the high halves of the operands, and
/// the last has the low ones. Even slots get the result's low half.
Operand ClauseTranslator::translateDouble(const AluInst &I) {
  isa::Slots Kind = I.Info->slots(E.Chip);
  unsigned First = Kind == isa::Slots::Pair ? I.Slot & 2 : 0;
  if (I.Slot != First)
    return Results[First + (I.Slot & 1)];

  Sources High = Inputs[First];
  Sources Low = Inputs[Kind == isa::Slots::Pair ? First + 1 : 3];
  if (Kind == isa::Slots::Three)
    Low = {High[1]};
  setFlushing(!E.Mode.DoubleDenormals);
  // With no other instruction in the bundle, the halves can go to their
  // registers at once.
  const AluInst *Next = Current->inSlot(First + 1);
  auto IsPlain = [&](const AluInst &Half) {
    return Half.Write && !Half.Relative && maskOf(Half) == ActiveLanes;
  };
  bool IsDirect = Current->Insts.size() == (Kind == isa::Slots::Pair ? 2 : 4) &&
                  Kind != isa::Slots::Three && IsPlain(I) && IsPlain(*Next);
  Results[First + 1] =
      E.compute(I.Op, IsDirect ? gpr(Next->Gpr, Next->Chan) : E.temporary(),
                High, IsDirect ? ActiveLanes : Unmasked);
  return {
      E.emit(nullptr, IsDirect ? gpr(I.Gpr, I.Chan) : E.temporary(), Low).Dst};
}

/// The value is 0 where the condition holds, and 1.0 elsewhere.
Operand ClauseTranslator::translatePredicate(const AluInst &I) {
  using enum AluOp;
  static constexpr std::pair<AluOp, AluOp> Comparisons[] = {
      {PRED_SETE, SETE_DX10},        {PRED_SETGT, SETGT_DX10},
      {PRED_SETGE, SETGE_DX10},      {PRED_SETNE, SETNE_DX10},
      {PRED_SETE_INT, SETE_INT},     {PRED_SETGT_INT, SETGT_INT},
      {PRED_SETGE_INT, SETGE_INT},   {PRED_SETNE_INT, SETNE_INT},
      {PRED_SETGT_UINT, SETGT_UINT}, {PRED_SETGE_UINT, SETGE_UINT}};
  AluOp Comparison =
      std::ranges::find(Comparisons, I.Op, &std::pair<AluOp, AluOp>::first)
          ->second;
  Operand Holds = E.compute(Comparison, E.temporary(), Inputs[I.Slot]);
  return E.compute(CNDE_INT, Holds,
                   {Holds, E.literal(asBits(1)), E.literal(0)});
}

Operand ClauseTranslator::translate(const AluInst &I) {
  if (I.Info->has(AluInfo::Lds))
    return translateLds(I);
  if (I.Info->has(AluInfo::Double))
    return translateDouble(I);
  if (I.Info->has(AluInfo::Float) && I.Op != AluOp::MOV)
    setFlushing(true);
  if (!isNeeded(I))
    return {};
  if (I.Info->has(AluInfo::Predicate))
    return translatePredicate(I);

  switch (I.Op) {
  case AluOp::NOP:
  case AluOp::GROUP_BARRIER:
    return E.literal(0);
  case AluOp::MBCNT_32HI_INT:
  case AluOp::MBCNT_32LO_ACCUM_PREV_INT:
    return translateLaneCount(I);
  case AluOp::LSHL_INT:
  case AluOp::LSHR_INT:
  case AluOp::ASHR_INT:
    return E.Mode.Quirks.has(Guess::WideShifts) ? translateWideShift(I)
                                                : translatePlain(I);
  case AluOp::DOT4:
  case AluOp::DOT4_IEEE:
    return translateDot(I);
  default:
    return translatePlain(I);
  }
}

Operand ClauseTranslator::scale(Operand Value, const AluInst &I) {
  static constexpr float Factors[] = {1, 2, 4, 0.5};
  if (I.OutputModifier)
    Value = E.compute(AluOp::MUL_IEEE, E.temporary(),
                      {Value, E.literal(asBits(Factors[I.OutputModifier]))});
  if (I.Clamp)
    Value = {E.emit(ops::findSaturate(), E.temporary(), {Value}).Dst};
  return Value;
}

void ClauseTranslator::commit(const AluInst &I) {
  Operand Value = Results[I.Slot];
  if (I.Relative)
    E.emit(ops::byLane<ops::writeRelative>, {},
           {Operand{row::AddressRegister}, Value}, maskOf(I),
           siteOf(I, I.Gpr, I.Chan));
  else if (I.Write && Value != gpr(I.Gpr, I.Chan))
    E.compute(AluOp::MOV, gpr(I.Gpr, I.Chan), {Value}, maskOf(I));
}

void ClauseTranslator::translateBundle() {
  E.startBundle();
  if (Queue.empty())
    QueueRowsUsed = 0;
  const std::vector<AluInst> &Insts = Current->Insts;
  bool Pops = false;
  // Rows that this bundle pops must not be reused by its own pushes.
  for (const AluInst &I : Insts) {
    Inputs[I.Slot] = {};
    for (unsigned N = 0; N != I.Info->Sources; ++N) {
      Inputs[I.Slot][N] = modify(read(I.Src[N], I), I.Src[N]);
      Pops |= I.Src[N].Kind == Source::QueuePop;
    }
  }
  if (Pops)
    Queue.pop_front();
  for (const AluInst &I : Insts)
    Results[I.Slot] = scale(translate(I), I);

  // A predicate takes effect after the bundle, but compares the old values.
  for (const AluInst &I : Insts)
    if (I.UpdatePredicate || I.UpdateExecMask)
      for (Operand &Input : Inputs[I.Slot])
        if (std::ranges::any_of(Insts, [&](const AluInst &Other) {
              return Other.Relative ||
                     (Other.Write && gpr(Other.Gpr, Other.Chan) == Input);
            }))
          Input = E.compute(AluOp::MOV, E.temporary(), {Input});
  for (const AluInst &I : Insts) {
    commit(I);
    E.trace({.Address = I.Address, .Cf = &Cf, .Alu = &I}, {&Results[I.Slot], 1},
            maskOf(I));
  }

  for (const AluInst &I : Insts) {
    if (I.Op == AluOp::MOVA_INT)
      E.compute(AluOp::MOV, {row::AddressRegister}, {Results[I.Slot]},
                maskOf(I));
    if (I.UpdatePredicate || I.UpdateExecMask) {
      setFlushing(Flushing || I.Info->has(AluInfo::Float));
      E.emit(ops::findAlu(I.Op), {}, Inputs[I.Slot], maskOf(I),
             (I.UpdatePredicate ? ops::SetsPredicate : 0) |
                 (I.UpdateExecMask ? ops::SetsActiveLanes : 0));
    }
    if (I.Op == AluOp::GROUP_BARRIER) {
      setFlushing(true);
      E.emit(ops::barrier);
    }
  }
  Previous = Results;
}

void ClauseTranslator::run() {
  bool UpdatesActiveLanes = false;
  for (const isa::Bundle &B : Cf.Bundles) {
    Current = &B;
    translateBundle();
    UpdatesActiveLanes |=
        std::ranges::any_of(B.Insts, &AluInst::UpdateExecMask);
  }
  setFlushing(true);
  if (UpdatesActiveLanes)
    E.emit(ops::updateActiveLanes);
}

void translateAluClause(Emitter &E, const isa::CfInst &Cf) {
  ClauseTranslator(E, Cf).run();
}

} // namespace r600::card
