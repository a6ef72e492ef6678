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
/// constants and sign changes move into the operands that use them. Blocks that
/// merely follow each other become one.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CloverOperations.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "CloverMIR.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "R600Subtarget.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// The dwords of a virtual register.
using Lanes = SmallVector<Operand, 1>;

class Reader {
public:
  Reader(MachineFunction &MF, SymbolTable &Symbols)
      : MF(MF), MRI(MF.getRegInfo()), ST(MF.getSubtarget<R600Subtarget>()),
        TII(*ST.getInstrInfo()), Symbols(Symbols),
        Registers(MRI.getNumVirtRegs()), Places(MF.getNumBlockIDs()) {}
  std::optional<Kernel> run();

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
  void readALU(const MachineInstr &MI, Opcode Op);
  void readOperation(const MachineInstr &MI);
  void readPhi(const MachineInstr &MI);
  bool readInstruction(const MachineInstr &MI);
  bool readBlock(MachineBasicBlock &MBB);
  void endBlock(MachineBasicBlock &MBB, Operand Condition);

  MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  const R600Subtarget &ST;
  const R600InstrInfo &TII;
  SymbolTable &Symbols;
  DenseMap<const GlobalValue *, uint32_t> SymbolNumbers;
  Kernel K;
  std::vector<Inst> *Output = nullptr;
  std::vector<Lanes> Registers;
  /// By the number of a MachineBasicBlock: the block that has its code.
  std::vector<unsigned> Places;
  /// The blocks whose successors are to be read, and what chooses the first.
  std::vector<std::pair<MachineBasicBlock *, Operand>> Ends;
  /// What each move with a modifier reads.
  DenseMap<ValueID, Operand> Modified;
  /// For each phi, the values through which its inputs arrive.
  std::vector<std::pair<const MachineInstr *, SmallVector<ValueID, 1>>> Phis;
};

} // namespace

static std::optional<Opcode> findALUOpcode(unsigned MachineOpcode) {
  static const auto Table = [] {
    std::array<std::optional<Opcode>, R600::INSTRUCTION_LIST_END> Table;
#define ALU(Name, Text, Results, Sources, Flags, Shape, CaymanShape, Machine,  \
            CaymanMachine)                                                     \
  Table[R600::Machine] = Table[R600::CaymanMachine] = Opcode::Name;
#include "AMDGPUClover/CodeGen/IR/CloverOpcodes.def"
    return Table;
  }();
  return Table[MachineOpcode];
}

static unsigned getLane(unsigned SubReg) {
  unsigned Lane = 0;
  while (R600RegisterInfo::getSubRegFromChannel(Lane) != SubReg)
    ++Lane;
  return Lane;
}

static Operand orZero(const Operand &Source) {
  return Source.Kind == Operand::Undefined ? Operand::literal(0) : Source;
}

Lanes &Reader::lanesOf(Register Reg) {
  Lanes &All = Registers[Reg.virtRegIndex()];
  if (All.empty())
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
  if (MO.getReg() != R600::ALU_LITERAL_X)
    return read(MO).front();
  const MachineOperand &Literal =
      MI.getOperand(TII.getOperandIdx(MI, OpName::literal));
  if (!Literal.isGlobal())
    return Operand::literal(Literal.getImm());
  auto [Entry, IsNew] =
      SymbolNumbers.try_emplace(Literal.getGlobal(), Symbols.size() + 1);
  if (IsNew)
    Symbols.push_back(Literal.getGlobal());
  return {Operand::Literal, uint32_t(Literal.getOffset()), Entry->second};
}

void Reader::foldModifiers(Inst &I) {
  bool IsDouble = I.has(OpcodeInfo::Double);
  bool IsThreeSource = I.Sources.size() == (IsDouble ? 6 : 3);
  for (auto [N, Source] : enumerate(I.Sources)) {
    if (!Source.isValue() || !(IsDouble ? N % 2 : I.has(OpcodeInfo::Float)))
      continue;
    auto Found = Modified.find(Source.Number);
    if (Found == Modified.end() || (IsThreeSource && Found->second.Absolute))
      continue;
    Operand Folded = Found->second;
    Folded.Negate = Source.Negate ^ (Folded.Negate && !Source.Absolute);
    Folded.Absolute |= Source.Absolute;
    Source = Folded;
  }
}

void Reader::readALU(const MachineInstr &MI, Opcode Op) {
  Inst I({Op}, {}, {}, MI.getDebugLoc());
  for (unsigned N = 0; N != I.info().NumSources; ++N)
    I.Sources.push_back(orZero(readSource(MI, N)));
  if (Op == Opcode::Mov) {
    I.Sources[0].Negate = getImmediate(MI, R600::OpName::src0_neg);
    I.Sources[0].Absolute = getImmediate(MI, R600::OpName::src0_abs);
    if (!I.Sources[0].hasModifiers()) {
      lanesOf(MI.getOperand(0).getReg())[0] = readSource(MI, 0);
      return;
    }
  }
  foldModifiers(I);
  if (I.info().NumResults != 0)
    I.Results.push_back(define(MI.getOperand(0)));
  if (Op == Opcode::Barrier)
    I.Touches = Memory::Global | Memory::Local;

  // A double's sign is changed with integer instructions.
  constexpr uint32_t Sign = 1U << 31;
  if (Op == Opcode::Mov) {
    Modified[I.Results[0]] = I.Sources[0];
  } else if ((Op == Opcode::Xor && I.Sources[1].isLiteral(Sign)) ||
             (Op == Opcode::And && I.Sources[1].isLiteral(~Sign))) {
    Operand &Changed = Modified[I.Results[0]] = I.Sources[0];
    (Op == Opcode::Xor ? Changed.Negate : Changed.Absolute) = true;
  }
  Output->push_back(std::move(I));
}

void Reader::readOperation(const MachineInstr &MI) {
  OperationFields Fields;
  for (auto [N, Field] : enumerate(Fields))
    Field = MI.getOperand(NumChannels + N).getImm();
  Inst I(decodeOperation(Fields), {}, {}, MI.getDebugLoc());
  if (I.Op == Opcode::ReadParameter) {
    lanesOf(MI.getOperand(0).getReg())[0] = {Operand::Parameter, I.Offset / 4};
    return;
  }
  if (I.Op == Opcode::ReadWaveID) {
    for (auto [N, Kind] :
         enumerate(std::array{Operand::WaveID, Operand::EngineID}))
      Output->push_back(Inst::copy(define(MI.getOperand(N)), {Kind}, I.Loc));
    return;
  }

  for (const MachineOperand &MO :
       drop_begin(MI.explicit_operands(), NumChannels + Fields.size())) {
    bool IsData = I.getUnit() == Unit::Export &&
                  I.Sources.size() >= I.info().NumAddressSources;
    I.Sources.push_back(IsData ? read(MO).front() : orZero(read(MO).front()));
  }
  I.Sources.resize(I.info().NumSources);
  foldModifiers(I);
  for (unsigned N = 0; N != I.info().NumResults; ++N)
    I.Results.push_back(define(MI.getOperand(N)));

  if (I.isIndexed())
    K.IndexedGPRs[I.Resource] = I.Mode;
  if (I.Touches & Memory::Scratch)
    K.ArrayElements = std::exchange(I.Mode, 0);
  // A store's mask is made of the dwords that it has.
  if ((I.Op != Opcode::Store && I.Op != Opcode::WriteScratch) ||
      any_of(drop_begin(I.Sources), [](const Operand &Data) {
        return Data.Kind != Operand::Undefined;
      }))
    Output->push_back(std::move(I));
}

/// Each input is copied, at the end of its block, to a value that only this phi
/// reads. That is right on any edge, and most such copies are coalesced later.
void Reader::readPhi(const MachineInstr &MI) {
  if (MI.getParent()->pred_size() == 1) {
    lanesOf(MI.getOperand(0).getReg()) = read(MI.getOperand(1));
    return;
  }
  auto &[Phi, Carriers] = Phis.emplace_back(&MI, SmallVector<ValueID, 1>());
  for (Operand &Lane : lanesOf(MI.getOperand(0).getReg())) {
    Carriers.push_back(K.createValue());
    Lane = Operand::value(K.createValue());
    Output->push_back(Inst::copy(Lane.Number, Operand::value(Carriers.back())));
  }
}

bool Reader::readInstruction(const MachineInstr &MI) {
  auto Result = [&]() -> Lanes & { return lanesOf(MI.getOperand(0).getReg()); };
  switch (MI.getOpcode()) {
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
  case R600::CLOVER_OPERATION:
    readOperation(MI);
    return true;
  default:
    std::optional<Opcode> Op = findALUOpcode(MI.getOpcode());
    if (Op)
      readALU(MI, *Op);
    return Op || MI.isMetaInstruction();
  }
}

static bool continuesPredecessor(const MachineBasicBlock &MBB) {
  return MBB.pred_size() == 1 && (*MBB.pred_begin())->succ_size() == 1;
}

bool Reader::readBlock(MachineBasicBlock &MBB) {
  unsigned &Place = Places[MBB.getNumber()];
  if (continuesPredecessor(MBB)) {
    Place = Places[(*MBB.pred_begin())->getNumber()];
  } else if (!MBB.isEntryBlock()) {
    Place = K.Blocks.size();
    K.Blocks.emplace_back();
  }
  Output = &K.Blocks[Place].Instructions;

  Operand Condition = Operand::literal(1);
  for (const MachineInstr &MI : MBB) {
    if (MI.getOpcode() == R600::PRED_X) {
      Condition = orZero(read(MI.getOperand(1)).front());
    } else if (!readInstruction(MI)) {
      reportError(MF.getFunction(),
                  "kernel '" + MF.getName() +
                      "' has an operation that these chips cannot do",
                  MI.getDebugLoc());
      return false;
    }
  }
  if (!MBB.succ_empty() && !continuesPredecessor(**MBB.succ_begin()))
    Ends.emplace_back(&MBB, Condition);
  return true;
}

void Reader::endBlock(MachineBasicBlock &MBB, Operand Condition) {
  Block &B = K.Blocks[Places[MBB.getNumber()]];
  auto Jump =
      find_if(MBB, [](const MachineInstr &MI) { return MI.isBranch(); });
  MachineBasicBlock *Taken =
      Jump == MBB.end() ? MBB.getNextNode() : Jump->getOperand(0).getMBB();
  for (MachineBasicBlock *Successor : MBB.successors())
    if (unsigned To = Places[Successor->getNumber()];
        !is_contained(B.Successors, To))
      B.Successors.insert(
          Successor == Taken ? B.Successors.begin() : B.Successors.end(), To);
  if (B.Successors.size() == 2)
    B.Instructions.push_back({{Opcode::BranchNEInt},
                              {},
                              {Condition, Operand::literal(0)},
                              Jump->getDebugLoc()});
}

std::optional<Kernel> Reader::run() {
  K.Name = MF.getName();
  K.IsCayman = ST.hasCaymanISA();
  // The local and the group ids come first, in R0 and R1.
  Block &Entry = K.Blocks.emplace_back();
  for (uint8_t N = 0; N != 6; ++N)
    Entry.Instructions.push_back(Inst::copy(
        K.createValue({ValueInfo::Ordinary, N % 3, std::nullopt, N / 3}), {}));

  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF))
    if (!readBlock(*MBB))
      return std::nullopt;
  for (auto &[Phi, Carriers] : Phis)
    for (unsigned N = 1; N != Phi->getNumOperands(); N += 2)
      for (auto [Carrier, Input] : zip(Carriers, read(Phi->getOperand(N))))
        K.Blocks[Places[Phi->getOperand(N + 1).getMBB()->getNumber()]]
            .Instructions.push_back(Inst::copy(Carrier, Input));
  for (auto [MBB, Condition] : Ends)
    endBlock(*MBB, Condition);
  return std::move(K);
}

std::optional<Kernel> clover::readKernel(MachineFunction &MF,
                                         SymbolTable &Symbols) {
  return Reader(MF, Symbols).run();
}
