//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Writes the control-flow program, followed by its clauses.
//
//===----------------------------------------------------------------------===//

#include "CloverInstructionBuilder.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "R600MachineFunctionInfo.h"
#include "R600Subtarget.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class Writer {
public:
  Writer(const Kernel &K, const SymbolTable &Symbols, MachineFunction &MF)
      : K(K), ST(MF.getSubtarget<R600Subtarget>()), MF(MF),
        Builder(K, Symbols, MF) {}
  uint64_t run();

private:
  struct Clause {
    /// The instruction that starts it; its first operand is the address.
    MachineInstr *Head;
    std::vector<MachineInstr *> Body;
  };

  /// The first operand of each is a target, which is filled in later.
  MachineInstr *control(unsigned Opcode, ArrayRef<int64_t> Operands,
                        const DILocation *Loc = nullptr);
  unsigned getStackElements() const;
  void countStack() {
    StackEntries =
        std::max<unsigned>(StackEntries, divideCeil(getStackElements(), 4));
  }
  bool isPushUnsafe() const;
  unsigned push();
  void emitALUClause(ArrayRef<Inst> Members,
                     std::optional<unsigned> Opcode = std::nullopt);
  bool emitLoopExit(ArrayRef<Inst> Members);
  void emitFetchClause(ArrayRef<Inst> Members);
  void emitEndIf();
  void emitMarker(Marker M);
  uint64_t layOut();

  const Kernel &K;
  const R600Subtarget &ST;
  MachineFunction &MF;
  InstructionBuilder Builder;
  std::vector<MachineInstr *> Program;
  std::vector<Clause> FetchClauses, ALUClauses;
  /// Whether a branch leads to the instruction that comes next.
  bool NextIsTarget = false;
  /// The JUMP or ELSE of each open if.
  std::vector<MachineInstr *> Ifs;
  /// The start of each open loop, and its breaks.
  std::vector<std::pair<unsigned, std::vector<MachineInstr *>>> Loops;
  unsigned Pushes = 0;
  unsigned StackEntries = 0;
};

} // namespace

static void setTarget(MachineInstr *MI, unsigned Address) {
  MI->getOperand(0).setImm(Address);
}

MachineInstr *Writer::control(unsigned Opcode, ArrayRef<int64_t> Operands,
                              const DILocation *Loc) {
  MachineInstrBuilder MIB = Builder.create(Opcode, Loc);
  for (int64_t Value : Operands)
    MIB.addImm(Value);
  NextIsTarget = false;
  return Program.emplace_back(MIB);
}

/// Clang asks for 64 lanes on every chip, which getWavefrontSize believes.
static unsigned getEntrySize(const R600Subtarget &ST) {
  return ST.hasFeature(R600::FeatureWavefrontSize32) ? 8 : 4;
}

/// With the allowances that Mesa found to be needed on real cards.
unsigned Writer::getStackElements() const {
  return (Loops.size() * getEntrySize(ST)) + Pushes +
         (ST.hasCaymanISA() ? 2 : Pushes != 0);
}

/// At some depths, an ALU clause that pushes is unreliable.
bool Writer::isPushUnsafe() const {
  return ST.hasCaymanISA()
             ? Loops.size() > 1
             : ST.hasCFAluBug() && getStackElements() % getEntrySize(ST) <= 1;
}

/// Returns the opcode for the ALU clause that follows.
unsigned Writer::push() {
  ++Pushes;
  countStack();
  if (!isPushUnsafe())
    return R600::CF_ALU_PUSH_BEFORE;
  control(R600::CF_PUSH_EG, {int64_t(Program.size() + 1), 0});
  return R600::CF_ALU;
}

void Writer::emitALUClause(ArrayRef<Inst> Members,
                           std::optional<unsigned> Opcode) {
  ClauseUsage Usage;
  for (const Inst &I : Members)
    Usage.add(I);
  Clause &C = ALUClauses.emplace_back();
  C.Body = Builder.buildALUClause(Members, Usage);

  // A window is two lines of the constant cache.
  ArrayRef<uint32_t> Locked = Usage.Windows;
  auto Mode = [&](unsigned N) -> int64_t { return N < Locked.size() ? 2 : 0; };
  auto Line = [&](unsigned N) -> int64_t {
    return N < Locked.size() ? Locked[N] * 2 : 0;
  };
  if (!Opcode)
    Opcode = Members.back().has(OpcodeInfo::Branch) ? push()
                                                    : unsigned(R600::CF_ALU);
  C.Head = control(*Opcode,
                   {/*ADDR=*/0, /*KCACHE_BANK0=*/0, /*KCACHE_BANK1=*/0,
                    /*KCACHE_MODE0=*/Mode(0), /*KCACHE_MODE1=*/Mode(1),
                    /*KCACHE_ADDR0=*/Line(0), /*KCACHE_ADDR1=*/Line(1),
                    /*COUNT=*/int64_t(C.Body.size() - 1), /*Enabled=*/1},
                   Members[0].Loc);
}

/// Lets a loop's last clause do the break too, as AMD's code does. The lanes
/// for which its condition holds are then those that stay.
bool Writer::emitLoopExit(ArrayRef<Inst> Members) {
  ++Pushes;
  countStack();
  bool IsUnsafe = isPushUnsafe();
  --Pushes;
  std::vector<Inst> Staying = Members.vec();
  if (ST.hasCaymanISA() || IsUnsafe || !Staying.back().invert())
    return false;
  ArrayRef<Inst> Last;
  for (ArrayRef<Inst> Rest = Staying; !Rest.empty();)
    Last = takeBundle(Rest);
  if (!findSwizzles(K, to_vector(make_pointer_range(Last))))
    return false;

  emitALUClause(Staying, R600::CF_ALU_BREAK);
  const R600InstrInfo &TII = *ST.getInstrInfo();
  for (MachineInstr *MI : ALUClauses.back().Body)
    if (int Index = TII.getOperandIdx(*MI, R600::OpName::update_exec_mask);
        Index >= 0 && MI->getOperand(Index).getImm())
      TII.setImmOperand(*MI, R600::OpName::update_pred, 1);
  return true;
}

void Writer::emitFetchClause(ArrayRef<Inst> Members) {
  Clause &C = FetchClauses.emplace_back();
  for (const Inst &I : Members)
    if (!I.isTransparent())
      C.Body.push_back(Builder.buildFetch(I));
  C.Head =
      control(R600::CF_TC_EG, {0, int64_t(C.Body.size() - 1)}, Members[0].Loc);
}

void Writer::emitEndIf() {
  if (!NextIsTarget && Program.back()->getOpcode() == R600::CF_ALU)
    Program.back()->setDesc(ST.getInstrInfo()->get(R600::CF_ALU_POP_AFTER));
  else
    control(R600::POP_EG, {int64_t(Program.size() + 1), 1});
  // Having skipped the pop, the jump pops by itself.
  setTarget(Ifs.back(), Program.size());
  Ifs.back()->getOperand(1).setImm(1);
  Ifs.pop_back();
  --Pushes;
  NextIsTarget = true;
}

void Writer::emitMarker(Marker M) {
  switch (M) {
  case Marker::If:
    return Ifs.push_back(control(R600::CF_JUMP_EG, {0, 0}));
  case Marker::Else:
    setTarget(Ifs.back(), Program.size());
    Ifs.back() = control(R600::CF_ELSE_EG, {0, 0});
    return;
  case Marker::EndIf:
    return emitEndIf();
  case Marker::Loop:
    Loops.emplace_back().first = Program.size();
    control(R600::WHILE_LOOP_EG, {0});
    return countStack();
  case Marker::Break:
    return Loops.back().second.push_back(control(R600::LOOP_BREAK_EG, {0}));
  case Marker::EndLoop:
    for (MachineInstr *Break : Loops.back().second)
      setTarget(Break, Program.size());
    control(R600::END_LOOP_EG, {Loops.back().first + 1});
    setTarget(Program[Loops.back().first], Program.size());
    return Loops.pop_back();
  }
}

/// Addresses count in units of two dwords. A fetch takes two, aligned.
uint64_t Writer::layOut() {
  MachineInstr *Last = Program.empty() ? nullptr : Program.back();
  if (!ST.hasCaymanISA() && Last &&
      Last->getOpcode() == R600::MEM_RAT_CACHELESS)
    Last->getOperand(Last->getNumOperands() - 1).setImm(1);
  else
    control(ST.hasCaymanISA() ? R600::CF_END_CM : R600::CF_END_EG, {});
  if (Program.size() % 2 != 0)
    control(R600::PAD, {});

  MachineBasicBlock &MBB = *MF.CreateMachineBasicBlock();
  MF.push_back(&MBB);
  for (MachineInstr *MI : Program)
    MBB.push_back(MI);
  unsigned Address = Program.size();
  for (bool IsFetch : {true, false})
    for (const Clause &C : IsFetch ? FetchClauses : ALUClauses) {
      setTarget(C.Head, Address);
      MBB.push_back(
          Builder.create(IsFetch ? R600::FETCH_CLAUSE : R600::ALU_CLAUSE)
              .addImm(Address));
      for (MachineInstr *MI : C.Body)
        MBB.push_back(MI);
      Address += C.Body.size() * (IsFetch ? 2 : 1);
    }
  return Address * 8ULL;
}

uint64_t Writer::run() {
  for (const Block &B : K.Blocks) {
    ArrayRef<Marker> Markers = B.After;
    bool EndsWithExit = equal(
        Markers.take_front(4),
        std::array{Marker::If, Marker::Break, Marker::EndIf, Marker::EndLoop});
    for (ArrayRef<Inst> Rest = B.Instructions; !Rest.empty();) {
      ArrayRef<Inst> Members = takeClause(Rest);
      const Inst &I = Members[0];
      if (Rest.empty() && EndsWithExit && emitLoopExit(Members))
        Markers = Markers.drop_front(3);
      else if (I.getUnit() == Unit::ALU)
        emitALUClause(Members);
      else if (I.getUnit() == Unit::Fetch)
        emitFetchClause(Members);
      else if (I.Op == Opcode::Wait)
        control(R600::WAIT_ACK, {}, I.Loc);
      else if (I.getUnit() == Unit::Export)
        Program.push_back(Builder.buildExport(I));
    }
    for (Marker M : Markers)
      emitMarker(M);
  }

  auto &Info = *MF.getInfo<R600MachineFunctionInfo>();
  Info.CFStackSize = StackEntries;
  Info.NumGPRs = K.countGPRs();
  Info.ScratchDwords = K.countScratchElements() * NumChannels;
  return layOut();
}

uint64_t clover::writeKernel(const Kernel &K, const SymbolTable &Symbols,
                             MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    while (!MBB.succ_empty())
      MBB.removeSuccessor(MBB.succ_begin());
  while (!MF.empty())
    MF.front().eraseFromParent();
  MF.getRegInfo().clearVirtRegs();
  uint64_t Bytes = Writer(K, Symbols, MF).run();
  MF.RenumberBlocks();
  return Bytes;
}
