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

#include "CloverInstructionBuilder.h"
#include "AMDGPUClover/CloverOperations.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "R600Subtarget.h"

using namespace llvm;
using namespace llvm::clover;

enum Selector : unsigned { SelectZero = 4, SelectNothing = 7 };

static MCRegister getRegister(unsigned GPR, unsigned Channel) {
  return R600::R600_TReg32RegClass.getRegister((GPR * NumChannels) + Channel);
}

static unsigned getMachineOpcode(const Inst &I, bool IsCayman) {
  static constexpr unsigned Table[][2] = {
#define ALU(Name, Text, Results, Sources, Flags, Shape, CaymanShape, Machine,  \
            CaymanMachine)                                                     \
  {R600::Machine, R600::CaymanMachine},
#include "AMDGPUClover/CodeGen/IR/CloverOpcodes.def"
  };
  return I.isIndexed() ? unsigned(R600::MOV) : Table[unsigned(I.Op)][IsCayman];
}

InstructionBuilder::InstructionBuilder(const Kernel &K,
                                       const SymbolTable &Symbols,
                                       MachineFunction &MF)
    : K(K), Symbols(Symbols), MF(MF),
      TII(*MF.getSubtarget<R600Subtarget>().getInstrInfo()) {
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions)
      Acknowledges |= I.Op == Opcode::Wait;
}

MachineInstrBuilder InstructionBuilder::create(unsigned Opcode,
                                               const DILocation *Loc) const {
  return BuildMI(MF, DebugLoc(Loc), TII.get(Opcode));
}

MCRegister
InstructionBuilder::getWholeRegister(ArrayRef<ValueID> Results) const {
  const ValueID *First = find_if(
      Results, [&](ValueID V) { return V != NoValue && !K.isSpilled(V); });
  return R600::R600_Reg128RegClass.getRegister(
      First == Results.end() ? 0 : *K.Values[*First].Location);
}

MCRegister
InstructionBuilder::getWholeRegister(ArrayRef<Operand> Sources) const {
  const Operand *First = find_if(Sources, std::mem_fn(&Operand::isValue));
  return getWholeRegister(First == Sources.end() ? NoValue : First->Number);
}

static MCRegister getLiteralRegister(const Operand &Source,
                                     ArrayRef<Operand> Literals) {
  using namespace R600;
  if (!Source.needsLiteral())
    return std::array{ZERO, ONE_INT, MINUS_ONE_INT, HALF,
                      ONE}[find(InlineNumbers, Source.Number) - InlineNumbers];
  const Operand *Found = find_if(
      Literals, [&](const Operand &L) { return L.hasSameSource(Source); });
  return std::array{ALU_LITERAL_X, ALU_LITERAL_Y, ALU_LITERAL_Z,
                    ALU_LITERAL_W}[Found - Literals.begin()];
}

MCRegister InstructionBuilder::getSourceRegister(const Operand &Source,
                                                 const Context &C) const {
  using namespace R600;
  if (Source.IsForwarded) {
    const Inst &From = *find_if(C.Previous, [&](const Inst &I) {
      return I.getFirstResult() == Source.Number;
    });
    return From.Slot == TransSlot
               ? PS
               : std::array{PV_X, PV_Y, PV_Z,
                            PV_W}[K.getChannel(Source.Number)];
  }
  switch (Source.Kind) {
  case Operand::Value:
    return getRegister(*K.Values[Source.Number].Location,
                       K.getChannel(Source.Number));
  case Operand::Parameter:
    return (C.Windows[0] == Source.Number / WindowDwords ? R600_KC0RegClass
                                                         : R600_KC1RegClass)
        .getRegister(Source.Number % WindowDwords);
  case Operand::Queue:
    return OQAP;
  case Operand::QueueB:
    return OQBP;
  case Operand::WaveID:
    return HW_WAVE_ID;
  case Operand::EngineID:
    return SE_ID;
  default:
    return getLiteralRegister(Source, C.Constants.Literals);
  }
}

MCRegister InstructionBuilder::getResultRegister(const Inst &I, unsigned Part,
                                                 bool &Writes) const {
  Writes = I.Op == Opcode::WriteIndexed;
  if (Writes)
    return getRegister(FirstIndexedGPR + I.Offset, I.Resource);
  if (I.has(OpcodeInfo::LDS))
    return R600::OQAP;
  unsigned Channel =
      I.Slot == TransSlot ? K.getResultChannel(I).value_or(0) : I.Slot + Part;
  ValueID V = I.has(OpcodeInfo::Double) && Part < I.Results.size()
                  ? I.Results[Part]
                  : I.getFirstResult();
  Writes = V != NoValue && !I.SkipsWrite && K.getChannel(V) == Channel;
  if (Writes)
    return getRegister(*K.Values[V].Location, Channel);
  // Cayman takes MOVA_INT's register for the number of an index register.
  return getRegister(I.Op == Opcode::SetAddress ? 0 : DiscardGPR, Channel);
}

MachineInstr *InstructionBuilder::buildSlot(const Inst &I, unsigned Part,
                                            bool IsLast,
                                            const Context &C) const {
  using R600::OpName;
  unsigned Machine = getMachineOpcode(I, K.IsCayman);
  SmallVector<MachineOperand, 24> Operands(TII.get(Machine).getNumOperands(),
                                           MachineOperand::CreateImm(0));
  auto Set = [&](OpName Name, const MachineOperand &MO) {
    if (int Index = R600::getNamedOperandIdx(Machine, Name); Index >= 0)
      Operands[Index] = MO;
  };
  auto SetImm = [&](OpName Name, int64_t Value) {
    if (Value != 0)
      Set(Name, MachineOperand::CreateImm(Value));
  };
  auto SetReg = [&](OpName Name, MCRegister Reg) {
    Set(Name, MachineOperand::CreateReg(Reg, Name == OpName::dst));
  };

  bool Writes = false;
  SetReg(OpName::dst, getResultRegister(I, Part, Writes));
  SetImm(OpName::write, Writes);
  SetImm(OpName::last, IsLast);
  SetImm(OpName::clamp, I.isClamped());
  SetImm(OpName::bank_swizzle, C.Order[I.Slot + Part]);
  SetReg(OpName::pred_sel, R600::PRED_SEL_OFF);
  SetImm(OpName::update_exec_mask, I.has(OpcodeInfo::Branch));
  SetImm(OpName::dst_rel, I.Op == Opcode::WriteIndexed && I.IsGlued);
  if (I.Op == Opcode::ReadIndexed) {
    SetReg(OpName::src0, getRegister(FirstIndexedGPR + I.Offset, I.Resource));
    SetImm(OpName::src0_rel, I.IsGlued);
  }
  for (auto [N, Source] : enumerate(getSourcesOfPart(K, I, Part))) {
    SetReg(std::array{OpName::src0, OpName::src1, OpName::src2}[N],
           getSourceRegister(Source, C));
    SetImm(std::array{OpName::src0_neg, OpName::src1_neg, OpName::src2_neg}[N],
           Source.Negate);
    SetImm(N == 0 ? OpName::src0_abs : OpName::src1_abs, Source.Absolute);
  }
  return create(Machine, I.Loc).add(Operands);
}

void InstructionBuilder::buildBundle(ArrayRef<Inst> Bundle, Context &C,
                                     std::vector<MachineInstr *> &Body) const {
  SmallVector<const Inst *, NumSlots> Members(make_pointer_range(Bundle));
  C.Order = *findSwizzles(K, Members);
  sort(Members, [](const Inst *A, const Inst *B) { return A->Slot < B->Slot; });
  C.Constants = {};
  for (const Inst *I : Members)
    C.Constants.add(*I);
  for (const Inst *I : Members)
    for (unsigned Part = 0, End = K.getSlotCount(*I); Part != End; ++Part)
      Body.push_back(
          buildSlot(*I, Part, I == Members.back() && Part + 1 == End, C));

  SmallVectorImpl<Operand> &Literals = C.Constants.Literals;
  Literals.resize(alignTo(Literals.size(), 2), Operand::literal(0));
  for (auto [N, Literal] : enumerate(Literals)) {
    if (N % 2 == 0)
      Body.push_back(create(R600::LITERALS, Members.back()->Loc));
    Body.back()->addOperand(
        MF, Literal.Symbol
                ? MachineOperand::CreateGA(Symbols[Literal.Symbol - 1],
                                           Literal.Number)
                : MachineOperand::CreateImm(int32_t(Literal.Number)));
  }
  C.Previous = Bundle;
}

std::vector<MachineInstr *>
InstructionBuilder::buildALUClause(ArrayRef<Inst> Clause,
                                   const ClauseUsage &Usage) const {
  std::vector<MachineInstr *> Body;
  Context C{Usage.Windows, {}, {}, {}};
  while (!Clause.empty())
    if (ArrayRef<Inst> Bundle = takeBundle(Clause); !Bundle[0].isTransparent())
      buildBundle(Bundle, C, Body);
  return Body;
}

void InstructionBuilder::addResultSelectors(MachineInstrBuilder &MIB,
                                            const Inst &I) const {
  std::array<unsigned, NumChannels> Selectors;
  Selectors.fill(SelectNothing);
  for (auto [Component, V] : enumerate(I.Results))
    if (V != NoValue)
      Selectors[K.getChannel(V)] = I.Op == Opcode::Reload
                                       ? K.getChannel(I.Sources[0].Number)
                                       : Component;
  for (unsigned Selected : Selectors)
    MIB.addImm(Selected);
}

/// Returns the first element and the last index of an access to scratch memory.
std::pair<unsigned, unsigned>
InstructionBuilder::getScratchRange(const Inst &I) const {
  if (I.Op == Opcode::Spill)
    return {*K.Values[I.Results[0]].Location, 0};
  if (I.Op == Opcode::Reload)
    return {*K.Values[I.Sources[0].Number].Location, 0};
  if (I.Sources[0].isValue())
    return {0, K.ArrayElements - 1};
  return {std::min(I.Sources[0].Number, K.ArrayElements - 1), 0};
}

static unsigned getFormat(unsigned Bytes) {
  return Bytes < 4 ? std::array{0x01, 0x05}[Bytes - 1]
                   : std::array{0x0D, 0x1D, 0x2F, 0x22}[(Bytes / 4) - 1];
}

MachineInstr *InstructionBuilder::buildFetch(const Inst &I) const {
  bool IsScratch = I.Op == Opcode::ReadScratch || I.Op == Opcode::Reload;
  unsigned Machine = IsScratch                   ? R600::READ_SCRATCH
                     : I.Op == Opcode::LoadTexel ? R600::TEX_LD
                     : I.Op == Opcode::Sample    ? R600::TEX_SAMPLE_L
                                                 : R600::VFETCH;
  MachineInstrBuilder MIB = create(Machine, I.Loc)
                                .addDef(getWholeRegister(I.Results))
                                .addReg(getWholeRegister(I.Sources));
  if (!IsScratch && Machine != R600::VFETCH) {
    // The level is always 0, and there are no offsets.
    MIB.addImm(0).addImm(1).addImm(2).addImm(SelectZero);
    MIB.addImm(0).addImm(0).addImm(0);
    addResultSelectors(MIB, I);
    MIB.addImm(I.Resource).addImm(I.Offset);
    for (unsigned N = 0; N != NumChannels; ++N)
      MIB.addImm(I.Mode >> N & 1);
    return MIB;
  }

  bool IsIndexed = I.Op != Opcode::Reload && I.Sources[0].isValue();
  unsigned AddressChannel = IsIndexed ? K.getChannel(I.Sources[0].Number) : 0;
  if (IsScratch) {
    auto [First, LastIndex] = getScratchRange(I);
    MIB.addImm(First | LastIndex << 20).addImm(AddressChannel);
    addResultSelectors(MIB, I);
    return MIB.addImm(getFormat(16)).addImm(IsIndexed);
  }
  bool Rereads = I.Resource == UncachedMemory;
  bool IsTyped = I.Op == Opcode::FetchTyped;
  unsigned Bytes = IsTyped ? 16 : I.Mode;
  MIB.addImm(I.Offset).addImm(AddressChannel);
  addResultSelectors(MIB, I);
  return MIB.addImm(IsTyped ? 0 : getFormat(I.Mode))
      .addImm(Rereads ? GlobalMemory : I.Resource)
      .addImm(IsTyped)
      .addImm(!IsTyped)
      .addImm(K.IsCayman ? 0 : Bytes - 1)
      .addImm(Rereads);
}

MachineInstr *InstructionBuilder::buildExport(const Inst &I) const {
  ArrayRef<Operand> Index =
      ArrayRef(I.Sources).take_front(I.info().NumAddressSources);
  ArrayRef<Operand> Data = ArrayRef(I.Sources).drop_front(Index.size());
  bool UsesCache = I.Op == Opcode::Atomic || I.Op == Opcode::StoreTexel;
  bool StoresDword =
      I.Op == Opcode::Atomic && I.Mode == getDwordStore(K.IsCayman);
  unsigned Mask = StoresDword ? 1 : UsesCache ? 0xF : 0;
  for (const Operand &Dword : Data)
    if (Dword.isValue())
      Mask |= 1 << K.getChannel(Dword.Number);

  MachineInstrBuilder MIB =
      create(I.Op == Opcode::Store ? R600::MEM_RAT_CACHELESS
             : UsesCache           ? R600::MEM_RAT
                                   : R600::MEM_SCRATCH,
             I.Loc)
          .addReg(getWholeRegister(Data))
          .addReg(getWholeRegister(Index))
          .addImm(Mask)
          .addImm(Acknowledges);
  switch (I.Op) {
  case Opcode::Store:
    return MIB.addImm(0).addImm(getDwordStore(K.IsCayman)).addImm(0);
  case Opcode::Atomic:
    return MIB.addImm(0).addImm(I.Mode).addImm(0);
  case Opcode::StoreTexel:
    return MIB.addImm(I.Resource).addImm(RATStoreTyped).addImm(0);
  default:
    auto [First, LastIndex] = getScratchRange(I);
    return MIB.addImm(!Index.empty() && Index[0].isValue())
        .addImm(First)
        .addImm(LastIndex);
  }
}
