//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads selected instructions in SSA form. Copies disappear on the way, and
/// constants and sign changes move into the operands that use them.
//
//===----------------------------------------------------------------------===//

#include "CloverKernel.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "R600Subtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// The dwords of a virtual register.
using Lanes = SmallVector<Operand, 1>;

class Reader {
public:
  explicit Reader(MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()), ST(MF.getSubtarget<R600Subtarget>()),
        TII(*ST.getInstrInfo()), Registers(MRI.getNumVirtRegs()) {
    K.ST = &ST;
  }
  std::optional<KernelCode> run();

private:
  Lanes &lanesOf(Register Reg);
  Lanes read(const MachineOperand &MO);
  Operand readPhysical(Register Reg);
  ValueID define(const MachineOperand &MO);
  int64_t getImmediate(const MachineInstr &MI, R600::OpName Name) const {
    int Index = TII.getOperandIdx(MI, Name);
    return Index < 0 ? 0 : MI.getOperand(Index).getImm();
  }
  Operand readSource(const MachineInstr &MI, unsigned N);
  void foldModifiers(Inst &I);
  void readALU(const MachineInstr &MI);
  void readOperation(const MachineInstr &MI);
  void readPhi(const MachineInstr &MI);
  bool readInstruction(const MachineInstr &MI);
  void readSuccessors(MachineBasicBlock &MBB);

  MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  const R600Subtarget &ST;
  const R600InstrInfo &TII;
  KernelCode K;
  Block *Current = nullptr;
  std::vector<Lanes> Registers;
  /// What each move with a modifier reads.
  DenseMap<ValueID, Operand> Modified;
  /// For each phi, the values through which its inputs arrive.
  std::vector<std::pair<const MachineInstr *, SmallVector<ValueID, 1>>> Phis;
};

} // namespace

static unsigned getLane(unsigned SubReg) {
  unsigned Lane = 0;
  while (R600RegisterInfo::getSubRegFromChannel(Lane) != SubReg)
    ++Lane;
  return Lane;
}

Lanes &Reader::lanesOf(Register Reg) {
  Lanes &All = Registers[Reg.virtRegIndex()];
  All.resize(ST.getRegisterInfo()->getRegSizeInBits(Reg, MRI) / 32);
  return All;
}

Operand Reader::readPhysical(Register Reg) {
  if (Reg == R600::ZERO || Reg == R600::ONE_INT)
    return Operand::literal(Reg == R600::ONE_INT);
  const R600RegisterInfo &TRI = *ST.getRegisterInfo();
  assert(TRI.getHWRegIndex(Reg) < FirstIndexedGPR &&
         "only the ids are live in");
  return Operand::value((TRI.getHWRegIndex(Reg) * 3) + TRI.getHWRegChan(Reg));
}

Lanes Reader::read(const MachineOperand &MO) {
  if (MO.getReg().isPhysical())
    return {readPhysical(MO.getReg())};
  const Lanes &All = lanesOf(MO.getReg());
  return MO.getSubReg() ? Lanes{All[getLane(MO.getSubReg())]} : All;
}

ValueID Reader::define(const MachineOperand &MO) {
  ValueID V = K.createValue();
  lanesOf(MO.getReg())[0] = Operand::value(V);
  return V;
}

Operand Reader::readSource(const MachineInstr &MI, unsigned N) {
  using R600::OpName;
  static constexpr OpName Names[3][2] = {{OpName::src0, OpName::src0_sel},
                                         {OpName::src1, OpName::src1_sel},
                                         {OpName::src2, OpName::src2_sel}};
  const MachineOperand &MO = MI.getOperand(TII.getOperandIdx(MI, Names[N][0]));
  if (MO.getReg() == R600::ALU_CONST) {
    constexpr unsigned FirstConstant = 512 * 4;
    return {Operand::Parameter,
            uint32_t(getImmediate(MI, Names[N][1]) - FirstConstant)};
  }
  if (MO.getReg() == R600::ALU_LITERAL_X) {
    const MachineOperand &Literal =
        MI.getOperand(TII.getOperandIdx(MI, OpName::literal));
    if (Literal.isGlobal())
      return {Operand::Literal, uint32_t(Literal.getOffset()),
              Literal.getGlobal()};
    return Operand::literal(Literal.getImm());
  }
  return read(MO).front();
}

static bool takesModifiers(unsigned Opcode) {
  using namespace R600;
  static constexpr unsigned Opcodes[] = {MOV,
                                         ADD,
                                         MUL_IEEE,
                                         MULADD_IEEE_eg,
                                         FMA_eg,
                                         MAX,
                                         MIN,
                                         MAX_DX10,
                                         MIN_DX10,
                                         SETE,
                                         SGT,
                                         SGE,
                                         SNE,
                                         SETE_DX10,
                                         SETGT_DX10,
                                         SETGE_DX10,
                                         SETNE_DX10,
                                         CNDE_eg,
                                         CNDGT_eg,
                                         CNDGE_eg,
                                         FRACT,
                                         TRUNC,
                                         CEIL,
                                         RNDNE,
                                         FLOOR,
                                         RECIP_IEEE_eg,
                                         RECIP_IEEE_cm,
                                         RECIPSQRT_IEEE_eg,
                                         RECIPSQRT_IEEE_cm,
                                         SQRT_IEEE,
                                         EXP_IEEE_eg,
                                         EXP_IEEE_cm,
                                         LOG_IEEE_eg,
                                         LOG_IEEE_cm};
  return is_contained(Opcodes, Opcode);
}

void Reader::foldModifiers(Inst &I) {
  bool IsThreeSource = I.Sources.size() == (I.isDouble() ? 6 : 3);
  for (auto [N, Source] : enumerate(I.Sources)) {
    auto Found =
        Source.isValue() ? Modified.find(Source.Number) : Modified.end();
    if (Found == Modified.end() || (IsThreeSource && Found->second.Absolute) ||
        !(I.isDouble() ? N % 2 == 1 : takesModifiers(I.Opcode)))
      continue;
    Operand Folded = Found->second;
    Folded.Negate = Source.Negate ^ (Folded.Negate && !Source.Absolute);
    Folded.Absolute |= Source.Absolute;
    Source = Folded;
  }
}

void Reader::readALU(const MachineInstr &MI) {
  using R600::OpName;
  Inst I{Inst::ALU, MI.getOpcode(), {}, {}, MI.getDebugLoc()};
  for (OpName Name : {OpName::src0, OpName::src1, OpName::src2})
    if (TII.getOperandIdx(MI, Name) >= 0)
      I.Sources.push_back(readSource(MI, I.Sources.size()));
  if (I.Opcode == R600::MOV) {
    I.Sources[0].Negate = getImmediate(MI, OpName::src0_neg);
    I.Sources[0].Absolute = getImmediate(MI, OpName::src0_abs);
    if (!I.Sources[0].hasModifiers() ||
        I.Sources[0].Kind == Operand::Undefined) {
      lanesOf(MI.getOperand(0).getReg())[0] = readSource(MI, 0);
      return;
    }
  }
  for (Operand &Source : I.Sources)
    if (Source.Kind == Operand::Undefined)
      Source = Operand::literal(0);
  foldModifiers(I);
  if (MI.getNumExplicitDefs() != 0)
    I.Results.push_back(define(MI.getOperand(0)));

  // A double's sign is changed with integer instructions.
  constexpr uint32_t Sign = 1U << 31;
  Operand First = I.Sources[0];
  if (I.Opcode != R600::MOV) {
    First.Negate = I.Opcode == R600::XOR_INT && I.Sources[1].isLiteral(Sign);
    First.Absolute = I.Opcode == R600::AND_INT && I.Sources[1].isLiteral(~Sign);
  }
  if (I.Opcode == R600::MOV || First.hasModifiers())
    Modified[I.Results[0]] = First;
  Current->Instructions.push_back(std::move(I));
}

static std::pair<Inst::KindType, unsigned> classify(Operation::KindType Kind) {
  static constexpr unsigned DoubleOpcodes[] = {
      R600::ADD_64,   R600::MUL_64,         R600::FMA_64,
      R600::SETE_64,  R600::SETNE_64,       R600::SETGT_64,
      R600::SETGE_64, R600::FLT32_TO_FLT64, R600::FLT64_TO_FLT32};
  switch (Kind) {
  case Operation::Fetch:
  case Operation::Texture:
  case Operation::ReadScratch:
    return {Inst::Fetch, 0};
  case Operation::RAT:
  case Operation::WriteScratch:
    return {Inst::Export, 0};
  case Operation::ReadIndexed:
  case Operation::WriteIndexed:
    return {Inst::ALU, R600::MOV};
  case Operation::Fence:
    return {Inst::Wait, 0};
  case Operation::Sqrt:
    return {Inst::ALU, R600::SQRT_IEEE};
  default:
    return {Inst::ALU, DoubleOpcodes[Kind - Operation::Add64]};
  }
}

void Reader::readOperation(const MachineInstr &MI) {
  auto Field = [&](unsigned N) {
    return uint32_t(MI.getOperand(NumChannels + N).getImm());
  };
  Operation Op{Operation::KindType(Field(0)), Field(1), Field(2), Field(3),
               Field(4)};
  if (Op.Kind == Operation::Parameter) {
    lanesOf(MI.getOperand(0).getReg())[0] = {Operand::Parameter, Op.Offset / 4};
    return;
  }
  if (Op.Kind == Operation::WaveID) {
    for (auto [N, Reg] : enumerate(std::array{R600::HW_WAVE_ID, R600::SE_ID}))
      Current->Instructions.push_back(
          Inst::copy(define(MI.getOperand(N)), {Operand::Special, Reg}));
    return;
  }

  auto [Kind, Opcode] = classify(Op.Kind);
  Inst I{Kind, Opcode, {}, {}, MI.getDebugLoc(), Op};
  for (const MachineOperand &MO :
       drop_begin(MI.explicit_operands(), NumChannels + Operation::NumFields)) {
    Operand Source = read(MO).front();
    // Only an export's data may have gaps.
    bool MayBeUndefined =
        Op.Kind == Operation::RAT && I.Sources.size() >= Op.Offset;
    I.Sources.push_back(Source.Kind == Operand::Undefined && !MayBeUndefined
                            ? Operand::literal(0)
                            : Source);
  }
  if (!I.isIndexed())
    foldModifiers(I);
  unsigned NumResults =
      Kind == Inst::Fetch ? 4
      : I.isDouble()      ? 2
                     : Kind == Inst::ALU && Op.Kind != Operation::WriteIndexed;
  for (unsigned N = 0; N != NumResults; ++N)
    I.Results.push_back(define(MI.getOperand(N)));

  if (I.isIndexed())
    K.IndexedGPRs[Op.Resource] = Op.Mode;
  if (Op.Kind == Operation::ReadScratch || Op.Kind == Operation::WriteScratch)
    K.TotalScratchElements = K.ScratchElements = Op.Mode;
  Current->Instructions.push_back(std::move(I));
}

/// Each input is copied, at the end of its block, to a value that only this phi
/// reads. That is right on any edge, and most such copies are coalesced later.
void Reader::readPhi(const MachineInstr &MI) {
  auto &[Phi, Carriers] = Phis.emplace_back(&MI, SmallVector<ValueID, 1>());
  for (Operand &Lane : lanesOf(MI.getOperand(0).getReg())) {
    Carriers.push_back(K.createValue());
    Lane = Operand::value(K.createValue());
    Current->Instructions.push_back(
        Inst::copy(Lane.Number, Operand::value(Carriers.back())));
  }
}

bool Reader::readInstruction(const MachineInstr &MI) {
  auto Result = [&]() -> Lanes & { return lanesOf(MI.getOperand(0).getReg()); };
  switch (MI.getOpcode()) {
  case R600::IMPLICIT_DEF:
  case R600::JUMP:
  case R600::JUMP_COND:
  case R600::RETURN:
    return true;
  case R600::PHI:
    readPhi(MI);
    return true;
  case R600::COPY:
    Result() = read(MI.getOperand(1));
    return true;
  case R600::INSERT_SUBREG:
    Result() = read(MI.getOperand(1));
    Result()[getLane(MI.getOperand(3).getImm())] =
        read(MI.getOperand(2)).front();
    return true;
  case R600::REG_SEQUENCE:
    for (unsigned N = 1; N != MI.getNumOperands(); N += 2)
      Result()[getLane(MI.getOperand(N + 1).getImm())] =
          read(MI.getOperand(N)).front();
    return true;
  case R600::PRED_X:
    Current->Condition = read(MI.getOperand(1)).front();
    return true;
  case R600::GROUP_BARRIER:
    Current->Instructions.push_back(
        {Inst::Barrier, MI.getOpcode(), {}, {}, MI.getDebugLoc()});
    return true;
  case R600::CLOVER_OPERATION:
    readOperation(MI);
    return true;
  default:
    if (TII.isALUInstr(MI.getOpcode()))
      readALU(MI);
    return TII.isALUInstr(MI.getOpcode()) || MI.isMetaInstruction();
  }
}

void Reader::readSuccessors(MachineBasicBlock &MBB) {
  auto Jump =
      find_if(MBB, [](const MachineInstr &MI) { return MI.isBranch(); });
  MachineBasicBlock *Taken =
      Jump == MBB.end() ? MBB.getNextNode() : Jump->getOperand(0).getMBB();
  for (MachineBasicBlock *Successor : MBB.successors())
    if (!is_contained(Current->Successors, Successor->getNumber()))
      Current->Successors.insert(Successor == Taken
                                     ? Current->Successors.begin()
                                     : Current->Successors.end(),
                                 Successor->getNumber());
  if (Current->Condition.Kind == Operand::Undefined)
    Current->Condition = Operand::literal(1);
}

std::optional<KernelCode> Reader::run() {
  K.Blocks.resize(MF.getNumBlockIDs());
  // The local and the group ids come first, in R0 and R1.
  for (uint8_t N = 0; N != 6; ++N) {
    K.Values.push_back(
        {uint8_t(N % 3), std::nullopt, N / 3U, /*IsSpillable=*/false});
    K.Blocks[MF.front().getNumber()].Instructions.push_back(
        Inst::copy(N, Operand()));
  }

  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF)) {
    Current = &K.Blocks[MBB->getNumber()];
    for (const MachineInstr &MI : *MBB)
      if (!readInstruction(MI)) {
        const Function &F = MF.getFunction();
        F.getContext().diagnose(DiagnosticInfoUnsupported(
            F, "a Clover kernel cannot use " + TII.getName(MI.getOpcode()),
            MI.getDebugLoc()));
        return std::nullopt;
      }
    readSuccessors(*MBB);
  }

  for (auto &[Phi, Carriers] : Phis)
    for (unsigned N = 1; N != Phi->getNumOperands(); N += 2)
      for (auto [Carrier, Input] : zip(Carriers, read(Phi->getOperand(N))))
        K.Blocks[Phi->getOperand(N + 1).getMBB()->getNumber()]
            .Instructions.push_back(Inst::copy(Carrier, Input));
  return std::move(K);
}

std::optional<KernelCode> clover::readKernel(MachineFunction &MF) {
  return Reader(MF).run();
}
