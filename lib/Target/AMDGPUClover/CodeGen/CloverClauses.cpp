//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Fills in the operands of ALU slots, fetches and exports.
//
//===----------------------------------------------------------------------===//

#include "CloverClauses.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "R600Subtarget.h"

using namespace llvm;
using namespace llvm::clover;

enum Selector : unsigned { SelectZero = 4, SelectNothing = 7 };

static MCRegister getRegister(unsigned GPR, unsigned Channel) {
  return R600::R600_TReg32RegClass.getRegister((GPR * NumChannels) + Channel);
}

static MCRegister getWholeRegister(unsigned GPR) {
  return R600::R600_Reg128RegClass.getRegister(GPR);
}

InstructionBuilder::InstructionBuilder(const KernelCode &K, MachineFunction &MF)
    : K(K), MF(MF) {
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions) {
      Acknowledges |= I.Kind == Inst::Wait;
      if (I.Op.Kind == Operation::Spill)
        SpillChannels[I.Op.Offset] = getChannel(I.Sources[0]);
    }
}

MachineInstrBuilder InstructionBuilder::create(unsigned Opcode,
                                               const DebugLoc &Loc) const {
  return BuildMI(MF, Loc, K.ST->getInstrInfo()->get(Opcode));
}

unsigned InstructionBuilder::getGPR(ArrayRef<Operand> Sources) const {
  const Operand *First = find_if(Sources, std::mem_fn(&Operand::isValue));
  return First == Sources.end() ? 0 : K.Values[First->Number].GPR.value_or(0);
}

unsigned InstructionBuilder::getGPR(ArrayRef<ValueID> Results) const {
  const ValueID *First =
      find_if(Results, [](ValueID V) { return V != NoValue; });
  return First == Results.end() ? 0 : K.Values[*First].GPR.value_or(0);
}

MCRegister InstructionBuilder::getSourceRegister(
    const Operand &Source, Windows &Locked,
    SmallVectorImpl<Operand> &Literals) const {
  using namespace R600;
  if (Source.Forwarded)
    return std::array{PV_X, PV_Y, PV_Z, PV_W, PS}[*Source.Forwarded];
  if (Source.isValue())
    return getRegister(getGPR(Source), getChannel(Source));
  if (Source.Kind == Operand::Special)
    return Source.Number;
  if (Source.Kind == Operand::Parameter) {
    if (!is_contained(Locked, Source.Number / WindowDwords))
      Locked.push_back(Source.Number / WindowDwords);
    return (Locked[0] == Source.Number / WindowDwords ? R600_KC0RegClass
                                                      : R600_KC1RegClass)
        .getRegister(Source.Number % WindowDwords);
  }
  if (unsigned Inline = Source.getInlineRegister())
    return Inline;
  size_t Index =
      find_if(Literals,
              [&](const Operand &L) { return L.hasSameSource(Source); }) -
      Literals.begin();
  if (Index == Literals.size())
    Literals.push_back(Source);
  return std::array{ALU_LITERAL_X, ALU_LITERAL_Y, ALU_LITERAL_Z,
                    ALU_LITERAL_W}[Index];
}

MCRegister InstructionBuilder::getResultRegister(const Inst &I, unsigned Part,
                                                 bool &Writes) const {
  Writes = I.Op.Kind == Operation::WriteIndexed;
  if (Writes)
    return getRegister(FirstIndexedGPR + I.Op.Offset, I.Op.Resource);
  if (K.isLDS(I))
    return R600::OQAP;
  unsigned Channel = I.SlotCount == 1 ? I.Channel : Part;
  unsigned Index = I.isDouble() ? Part : Channel == I.Channel ? 0 : NoValue;
  Writes = Index < I.Results.size() && I.Results[Index] != NoValue;
  if (Writes)
    return getRegister(getGPR(I.Results[Index]), Channel);
  // Cayman takes MOVA_INT's register for the number of an index register.
  return getRegister(I.Opcode == R600::MOVA_INT_eg ? 0 : DiscardGPR, Channel);
}

MachineInstr *
InstructionBuilder::buildSlot(const Inst &I, unsigned Part, bool IsLast,
                              Windows &Locked,
                              SmallVectorImpl<Operand> &Literals) const {
  using R600::OpName;
  const R600InstrInfo &TII = *K.ST->getInstrInfo();
  SmallVector<MachineOperand, 24> Operands(TII.get(I.Opcode).getNumOperands(),
                                           MachineOperand::CreateImm(0));
  auto Set = [&](OpName Name, const MachineOperand &MO) {
    if (int Index = TII.getOperandIdx(I.Opcode, Name); Index >= 0)
      Operands[Index] = MO;
  };
  auto SetImm = [&](OpName Name, int64_t Value) {
    Set(Name, MachineOperand::CreateImm(Value));
  };
  auto SetReg = [&](OpName Name, MCRegister Reg) {
    Set(Name, MachineOperand::CreateReg(Reg, Name == OpName::dst));
  };

  bool Writes = false;
  SetReg(OpName::dst, getResultRegister(I, Part, Writes));
  SetImm(OpName::write, Writes);
  SetImm(OpName::last, IsLast);
  SetImm(OpName::bank_swizzle, I.Swizzles[Part]);
  SetReg(OpName::pred_sel, R600::PRED_SEL_OFF);
  SetImm(OpName::update_exec_mask, I.Kind == Inst::Branch);
  SetImm(OpName::dst_rel, I.Op.Kind == Operation::WriteIndexed && I.IsGlued);
  if (I.Op.Kind == Operation::ReadIndexed) {
    SetReg(OpName::src0,
           getRegister(FirstIndexedGPR + I.Op.Offset, I.Op.Resource));
    SetImm(OpName::src0_rel, I.IsGlued);
  }
  for (auto [N, Source] : enumerate(I.getSourcesOfPart(Part))) {
    SetReg(std::array{OpName::src0, OpName::src1, OpName::src2}[N],
           getSourceRegister(Source, Locked, Literals));
    SetImm(std::array{OpName::src0_neg, OpName::src1_neg, OpName::src2_neg}[N],
           Source.Negate);
    if (N != 2)
      SetImm(N == 0 ? OpName::src0_abs : OpName::src1_abs, Source.Absolute);
  }
  return create(I.Opcode, I.Loc).add(Operands);
}

void InstructionBuilder::buildBundle(
    ArrayRef<Inst> Bundle, Windows &Locked,
    std::vector<MachineInstr *> &Clause) const {
  SmallVector<Operand, 4> Literals;
  for (const Inst &I : Bundle)
    for (unsigned Part = 0; Part != I.SlotCount; ++Part)
      Clause.push_back(
          buildSlot(I, Part, &I == &Bundle.back() && Part + 1 == I.SlotCount,
                    Locked, Literals));

  Literals.resize(alignTo(Literals.size(), 2), Operand::literal(0));
  for (auto [N, Literal] : enumerate(Literals)) {
    if (N % 2 == 0)
      Clause.push_back(create(R600::LITERALS, Bundle.back().Loc));
    Clause.back()->addOperand(
        MF, Literal.Symbol
                ? MachineOperand::CreateGA(Literal.Symbol, Literal.Number)
                : MachineOperand::CreateImm(int32_t(Literal.Number)));
  }
}

void InstructionBuilder::addResultSelectors(MachineInstrBuilder &MIB,
                                            const Inst &I) const {
  std::array<unsigned, NumChannels> Selectors;
  Selectors.fill(SelectNothing);
  for (auto [Component, V] : enumerate(I.Results))
    if (V != NoValue)
      Selectors[getChannel(Operand::value(V))] =
          I.Op.Kind == Operation::Reload ? SpillChannels.lookup(I.Op.Offset)
                                         : Component;
  for (unsigned Selected : Selectors)
    MIB.addImm(Selected);
}

/// Returns the first element and the last index of an access to scratch memory.
static std::pair<unsigned, unsigned> getScratchRange(const Inst &I) {
  if (I.Op.Kind == Operation::Spill || I.Op.Kind == Operation::Reload)
    return {I.Op.Offset, 0};
  if (I.Sources[0].isValue())
    return {0, I.Op.Mode - 1};
  return {std::min(I.Sources[0].Number, I.Op.Mode - 1), 0};
}

MachineInstr *InstructionBuilder::buildFetch(const Inst &I) const {
  unsigned Opcode = I.Op.Kind == Operation::Fetch     ? R600::VFETCH
                    : I.Op.Kind != Operation::Texture ? R600::READ_SCRATCH
                    : I.Op.Mode == LoadTexel          ? R600::TEX_LD
                                                      : R600::TEX_SAMPLE_L;
  MachineInstrBuilder MIB = create(Opcode, I.Loc)
                                .addDef(getWholeRegister(getGPR(I.Results)))
                                .addReg(getWholeRegister(getGPR(I.Sources)));
  if (I.Op.Kind == Operation::Texture) {
    // The level is always 0, and there are no offsets.
    for (unsigned N = 0; N != NumChannels; ++N)
      MIB.addImm(N < I.Sources.size() ? N : SelectZero);
    MIB.addImm(0).addImm(0).addImm(0);
    addResultSelectors(MIB, I);
    MIB.addImm(I.Op.Resource).addImm(I.Op.Offset);
    for (unsigned N = 0; N != NumChannels; ++N)
      MIB.addImm(I.Op.Mode >> (N + 1) & 1);
    return MIB;
  }

  // By the logarithm of their size.
  static constexpr unsigned Formats[] = {0x01, 0x05, 0x0D, 0x1D, 0x22};
  unsigned AddressChannel = I.Sources.empty() ? 0 : getChannel(I.Sources[0]);
  if (Opcode == R600::READ_SCRATCH) {
    auto [First, LastIndex] = getScratchRange(I);
    MIB.addImm(First | LastIndex << 20).addImm(AddressChannel);
    addResultSelectors(MIB, I);
    return MIB.addImm(Formats[4])
        .addImm(!I.Sources.empty() && I.Sources[0].isValue());
  }
  bool IsTyped = I.Op.Mode == 0;
  MIB.addImm(I.Op.Offset).addImm(AddressChannel);
  addResultSelectors(MIB, I);
  return MIB.addImm(IsTyped ? 0 : Formats[Log2_32(I.Op.Mode)])
      .addImm(I.Op.Resource)
      .addImm(IsTyped)
      .addImm(!IsTyped)
      .addImm(K.ST->hasCaymanISA() ? 0
              : IsTyped            ? 16
                                   : I.Op.Mode);
}

MachineInstr *InstructionBuilder::buildExport(const Inst &I) const {
  bool IsRAT = I.Op.Kind == Operation::RAT;
  bool IsPlainStore = IsRAT && I.Op.Mode == RATStore;
  unsigned IndexSize =
      IsRAT ? I.Op.Offset : I.Op.Kind == Operation::WriteScratch;
  ArrayRef<Operand> Index = ArrayRef(I.Sources).take_front(IndexSize);
  ArrayRef<Operand> Data = ArrayRef(I.Sources).drop_front(IndexSize);
  unsigned Mask = IsRAT && !IsPlainStore
                      ? 0xF
                      : maskTrailingOnes<unsigned>(Data.size())
                            << getChannel(Data[0]);

  MachineInstrBuilder MIB = create(IsPlainStore ? R600::MEM_RAT_CACHELESS
                                   : IsRAT      ? R600::MEM_RAT
                                                : R600::MEM_SCRATCH,
                                   I.Loc)
                                .addReg(getWholeRegister(getGPR(Data)))
                                .addReg(getWholeRegister(getGPR(Index)))
                                .addImm(Mask)
                                .addImm(Acknowledges);
  if (IsRAT) {
    constexpr unsigned CaymanStoreDword = 0x14;
    return MIB.addImm(I.Op.Resource)
        .addImm(IsPlainStore && K.ST->hasCaymanISA() ? CaymanStoreDword
                                                     : I.Op.Mode);
  }
  auto [First, LastIndex] = getScratchRange(I);
  return MIB.addImm(!Index.empty() && Index[0].isValue())
      .addImm(First)
      .addImm(LastIndex);
}
