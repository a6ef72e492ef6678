//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The rules for bundles, and for the state that lasts for one ALU clause.
//
//===----------------------------------------------------------------------===//

#include "Findings.h"
#include <deque>

namespace r600::isa {
namespace {

class ClauseChecker {
public:
  ClauseChecker(const CfInst &Cf, const Chip &C, Findings &Found)
      : Cf(Cf), C(C), Found(Found) {}

  void run();

private:
  void checkSlot(const AluInst &I, const Bundle &B);
  void checkModifiers(const AluInst &I, const Bundle &B);
  void checkForwarded(const Source &S, const AluInst &I);
  void checkGprSource(const Source &S, const AluInst &I);
  void checkAddressRegister(const Bundle &B);
  void checkPredicates(const Bundle &B);
  void checkQueues(const Bundle &B);
  void checkBarrier();
  void checkInstruction(const AluInst &I, const Bundle &B);
  void recordResult(const AluInst &I);

  const CfInst &Cf;
  const Chip &C;
  Findings &Found;

  const Bundle *Previous = nullptr;
  ChannelSet Written;
  /// The two LDS queues move together. For each entry, whether B has a value.
  std::deque<bool> Queued;
  bool HasAddress = false;
  bool HasPredicate = false;
};

} // namespace

static bool setsAddress(const AluInst &I) { return I.Op == AluOp::MOVA_INT; }

static bool isDot(const AluInst &I) {
  return I.Op == AluOp::DOT4 || I.Op == AluOp::DOT4_IEEE;
}

static bool givesFloat(const AluInst &I) {
  return I.Info->has(AluInfo::Float) != I.Info->has(AluInfo::Converts);
}

/// Sections 4.3, 4.4, 4.8, 4.12 and 9.7.
void ClauseChecker::checkSlot(const AluInst &I, const Bundle &B) {
  auto Fills = [&](unsigned First, unsigned Count) {
    for (unsigned Slot = First; Slot != First + Count; ++Slot)
      if (!B.inSlot(Slot) || B.inSlot(Slot)->Op != I.Op)
        return false;
    return true;
  };
  auto Require = [&](bool Condition, const char *Problem) {
    if (!Condition)
      Found.report("slot", I.Address, format("%s %s", I.Info->Name, Problem));
  };

  Slots Allowed = I.Info->slots(C);
  if (Allowed == Slots::None)
    return Found.report("slot", I.Address,
                        format("%s has no %s", C.Name, I.Info->Name));
  Require(I.Slot != TransSlot || Allowed == Slots::Any ||
              Allowed == Slots::Trans,
          "cannot run in the trans slot");
  Require(I.Slot == 0 || !I.Info->has(AluInfo::Lds), "runs only in slot x");
  Require(Allowed != Slots::Pair || Fills(I.Slot & 2, 2),
          "must fill slots x and y, or z and w");
  Require(Allowed != Slots::Three || Fills(0, 3), "must fill slots x, y and z");
  Require(Allowed != Slots::Four || Fills(0, 4), "must fill slots x to w");
  Require(&I == B.Insts.data() || (&I - 1)->Slot < I.Slot,
          "is out of slot order");
}

/// Sections 4.7.2, 4.8.2.1 and 4.9.1.
void ClauseChecker::checkModifiers(const AluInst &I, const Bundle &B) {
  bool ChangesSource = llvm::any_of(
      I.sources(), [](const Source &S) { return S.Negate || S.Absolute; });
  bool ChangesResult = I.OutputModifier != 0 || I.Clamp;
  if ((ChangesSource && !I.Info->has(AluInfo::Float)) ||
      (ChangesResult && !givesFloat(I)))
    Found.report("modifier", I.Address,
                 format("%s has a float modifier on an integer", I.Info->Name));
  const AluInst &First = B.Insts.front();
  if (isDot(I) &&
      (I.OutputModifier != First.OutputModifier || I.Clamp != First.Clamp))
    Found.report("modifier", I.Address,
                 format("the slots of %s differ in their output modifiers",
                        I.Info->Name));
}

/// Sections 4.6.2, 4.8.2, 4.9.4 and 4.9.5.
void ClauseChecker::checkForwarded(const Source &S, const AluInst &I) {
  const AluInst *From = Previous ? Previous->inSlot(S.Index) : nullptr;
  if (!From || From->Op == AluOp::NOP)
    Found.report(
        "clause-state", I.Address,
        "PV or PS is read, but the previous bundle left that slot empty");
  else if (setsAddress(*From) || (isDot(*From) && From->Slot != 0))
    Found.report("clause-state", I.Address,
                 format("PV.%c is read, but %s leaves it undefined",
                        "xyzwt"[From->Slot], From->Info->Name));
}

/// Whether the chip may miss that \p S is what \p Writer, in the bundle \p
/// Last, has just written. Section 4.11.
static bool mayMissWrite(const Source &S, const AluInst &Writer,
                         const Bundle &Last) {
  if (!Writer.Write || Writer.Chan != S.Chan || Writer.Relative == S.Relative)
    return false;
  auto [Base, Plain] = S.Relative
                           ? std::pair<unsigned, unsigned>(S.Index, Writer.Gpr)
                           : std::pair<unsigned, unsigned>(Writer.Gpr, S.Index);
  // The chip pauses between setting AR and using it (section 4.6.4.5).
  return Base <= Plain && Plain < MaxGprs &&
         llvm::none_of(Last.Insts, setsAddress);
}

/// Sections 4.6 and 4.6.3.
void ClauseChecker::checkGprSource(const Source &S, const AluInst &I) {
  if (S.Index < MaxGprs || S.Relative)
    Found.checkGpr(S.Index, I.Address);
  else if (!Written[(S.Index * 4) + S.Chan])
    Found.report("clause-state", I.Address,
                 format("the temporary R%u is read before its clause writes it",
                        S.Index));
  if (Previous && llvm::any_of(Previous->Insts, [&](const AluInst &Writer) {
        return mayMissWrite(S, Writer, *Previous);
      }))
    Found.report("indexed-write", I.Address,
                 "a read may miss a write in the bundle before, as only one of "
                 "them is indexed");
}

/// Sections 4.6.1, 4.8.2.2 and 4.9.5.
void ClauseChecker::checkAddressRegister(const Bundle &B) {
  unsigned Setters = llvm::count_if(B.Insts, setsAddress);
  for (const AluInst &I : B.Insts) {
    bool IsIndexed =
        I.Relative || llvm::any_of(I.sources(), std::mem_fn(&Source::Relative));
    if (IsIndexed && Setters != 0)
      Found.report("address-register", I.Address,
                   "AR is read in a bundle that sets it");
    else if (IsIndexed && !HasAddress)
      Found.report("clause-state", I.Address,
                   "AR is read before its clause sets it");
    if (setsAddress(I) && Setters > 1)
      Found.report("address-register", I.Address, "a bundle sets AR twice");
    else if (setsAddress(I) && I.Slot != 0)
      Found.report("address-slot", I.Address,
                   "MOVA_INT sets the index of registers only from slot x");
  }
}

/// Sections 4.8.1.1 and 4.10.
void ClauseChecker::checkPredicates(const Bundle &B) {
  bool SetsPredicate = false;
  for (const AluInst &I : B.Insts) {
    if (I.Info->has(AluInfo::Predicate) && std::exchange(SetsPredicate, true))
      Found.report("predicate", I.Address,
                   "a bundle has two PRED_SET instructions");
    if (I.Predicated != Predication::Always && !HasPredicate)
      Found.report("clause-state", I.Address,
                   "the predicate is read before its clause sets it");
  }
}

/// Section 8.3.4. A bundle pops once, however many of its sources say so.
void ClauseChecker::checkQueues(const Bundle &B) {
  std::optional<Source::KindType> Use;
  for (const AluInst &I : B.Insts) {
    if (!readsQueuesInTime(I))
      Found.report("queue-cycle", I.Address,
                   "LDS queue A must be read in cycle 0, and B in cycle 1");
    for (const Source &S : I.sources()) {
      if (!S.isQueue())
        continue;
      if (Queued.empty() || (S.Index == 1 && !Queued.front()))
        Found.report("lds-queue", I.Address,
                     "the LDS queue is read while empty");
      if (Use.value_or(S.Kind) != S.Kind)
        Found.report("lds-queue", I.Address,
                     "a bundle both pops the LDS queue and leaves it");
      Use = S.Kind;
    }
  }
  if (Use == Source::QueuePop && !Queued.empty())
    Queued.pop_front();
}

/// By AMD's OpenCL optimization guide, wavefronts take turns only between
/// clauses. The code of AMD and of LLVM ends the clause at a barrier.
void ClauseChecker::checkBarrier() {
  const AluInst *Barrier = nullptr;
  bool HasState = false;
  for (const Bundle &B : Cf.Bundles) {
    HasState |= Barrier != nullptr;
    for (const AluInst &I : B.Insts) {
      HasState |= I.UpdateExecMask || setsAddress(I);
      if (I.Op == AluOp::GROUP_BARRIER && !Barrier)
        Barrier = &I;
    }
  }
  if (Barrier && HasState)
    Found.report(
        "barrier-clause", Barrier->Address,
        "a barrier does not end its clause, or shares it with a branch "
        "or an index");
}

void ClauseChecker::checkInstruction(const AluInst &I, const Bundle &B) {
  checkSlot(I, B);
  checkModifiers(I, B);
  if (I.Op == AluOp::FLT32_TO_FLT16)
    Found.report("half-rounding", I.Address,
                 "no source says how FLT32_TO_FLT16 rounds");
  for (const Source &S : I.sources()) {
    if (S.Kind == Source::Gpr)
      checkGprSource(S, I);
    if (S.Kind == Source::Previous)
      checkForwarded(S, I);
    if (S.Kind == Source::Constant && S.Index >= Cf.Windows[S.Window].Size)
      Found.report("constant-window", I.Address,
                   "a constant lies outside the lines that its clause locks");
  }
}

void ClauseChecker::recordResult(const AluInst &I) {
  if (I.Info->has(AluInfo::Queues))
    Queued.push_back(I.Op == AluOp::LDS_READ2_RET);
  HasAddress |= setsAddress(I);
  HasPredicate |= I.UpdatePredicate;
  if (!I.Write)
    return;
  // An instruction with three sources has no write mask, so it drops a result
  // by naming an undeclared GPR (section 4.9.2). Mesa does so for any, in R123.
  bool MayDrop = I.Info->Sources == 3 || I.Gpr >= MaxGprs - 1;
  if (I.Relative || !MayDrop)
    Found.checkGpr(I.Gpr, I.Address);
  Written.set((I.Gpr * 4) + I.Chan);
}

void ClauseChecker::run() {
  for (const Bundle &B : Cf.Bundles) {
    if (std::optional<Fault> Conflict = checkReadPorts(B, Cf))
      Found.report(*Conflict);
    for (const AluInst &I : B.Insts)
      checkInstruction(I, B);
    checkAddressRegister(B);
    checkPredicates(B);
    checkQueues(B);
    for (const AluInst &I : B.Insts)
      recordResult(I);
    Previous = &B;
  }
  if (!Queued.empty())
    Found.report("lds-queue", Cf.Address,
                 "the clause leaves results in the LDS queue");
  checkBarrier();
}

void checkAluClause(const CfInst &Cf, const Chip &C, Findings &Found) {
  ClauseChecker(Cf, C, Found).run();
}

} // namespace r600::isa
