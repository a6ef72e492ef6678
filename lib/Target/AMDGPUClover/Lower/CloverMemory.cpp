//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Cuts loads and stores into the aligned pieces that each kind of memory
/// takes.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "CloverBufferAccesses.h"
#include "CloverLower.h"
#include "CloverPrivateMemory.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

/// With it, a pointer that may be a table or a buffer can choose its fetch.
constexpr uint32_t TableTag = 1U << 31;

PreservedAnalyses TagTablesPass::run(Module &M, ModuleAnalysisManager &) {
  Type *Byte = Type::getInt8Ty(M.getContext());
  Constant *Tag = ConstantInt::get(Type::getInt32Ty(M.getContext()), TableTag);
  for (GlobalVariable &Table : M.globals()) {
    if (Table.getAddressSpace() != AMDGPUAS::CONSTANT_ADDRESS)
      continue;
    Table.setConstant(true);
    // A value cannot be replaced by an expression of itself in one step.
    auto Placeholder = std::make_unique<GlobalVariable>(
        Byte, /*isConstant=*/true, GlobalValue::ExternalLinkage, nullptr, "",
        GlobalValue::NotThreadLocal, AMDGPUAS::CONSTANT_ADDRESS);
    Table.replaceNonMetadataUsesWith(Placeholder.get());
    Placeholder->replaceAllUsesWith(
        ConstantExpr::getGetElementPtr(Byte, &Table, Tag));
  }
  return PreservedAnalyses::none();
}

namespace {

/// A load or a store, with what is known of its memory.
struct Access {
  Value *Pointer;
  Align Alignment;
  unsigned Space;
  ResourceId Buffer = GlobalMemory;
  MemorySet Touches = 0;
  bool IsStore = false;
  bool IsVolatile = false;
  /// All that is done with the loaded value is to extend its sign.
  bool IsSigned = false;
};

class MemoryLowering {
public:
  MemoryLowering(Function &F, const Chip &Target) : F(F), Target(Target) {}
  void run();

private:
  void addAccess(Instruction &I);
  void addConstantLoad(LoadInst &Load, Access A);
  void forEachPiece(const Access &A, Type *Ty, uint64_t Offset,
                    function_ref<void(uint64_t, unsigned)> Visit) const;
  Bits readPiece(Builder &B, const Access &A, uint64_t Offset, unsigned Bytes);
  void writePiece(Builder &B, const Access &A, uint64_t Offset, Value *Piece);
  Value *lowerAccess(Instruction &I, const Access &A);

  Function &F;
  const Chip &Target;
  std::vector<std::pair<Instruction *, Access>> Accesses;
  std::optional<PrivateMemory> Private;
};

} // namespace

/// A constant pointer leads to a table, in the code's buffer, or to an
/// argument, in the pool. Where it might be either, its tag decides.
void MemoryLowering::addConstantLoad(LoadInst &Load, Access A) {
  SmallVector<const Value *> Objects = getObjects(A.Pointer);
  if (all_of(Objects, IsaPred<Argument, ConstantData>))
    return Accesses.push_back({&Load, A});
  Instruction *FromTable = &Load;
  if (!all_of(Objects, IsaPred<GlobalVariable, ConstantData>)) {
    Builder B(&Load);
    FromTable = duplicateUnder(Load, B.CreateIsNeg(B.createAddress(A.Pointer)));
    Accesses.emplace_back(&Load, A);
  }
  A.Buffer = ConstantTables;
  Accesses.emplace_back(FromTable, A);
}

void MemoryLowering::addAccess(Instruction &I) {
  Access A{getLoadStorePointerOperand(&I), getLoadStoreAlignment(&I),
           getLoadStoreAddressSpace(&I)};
  if (I.hasMetadata(RereadMark))
    A.Buffer = UncachedMemory;
  switch (A.Space) {
  case AMDGPUAS::CONSTANT_ADDRESS:
    return addConstantLoad(cast<LoadInst>(I), A);
  case AMDGPUAS::PARAM_I_ADDRESS:
    A.Buffer = ParameterBytes;
    break;
  case AMDGPUAS::GLOBAL_ADDRESS:
    A.Touches = findGlobalParts(A.Pointer);
    break;
  case AMDGPUAS::LOCAL_ADDRESS:
    A.Touches = Memory::Local;
    break;
  default:
    assert(A.Space == AMDGPUAS::PRIVATE_ADDRESS &&
           "clover-check-accesses refuses the others");
  }
  A.IsStore = isa<StoreInst>(I);
  A.IsVolatile = A.Touches != 0 && (I.isVolatile() || I.isAtomic());
  A.IsSigned = !I.use_empty() && all_of(I.users(), IsaPred<SExtInst>);
  Accesses.emplace_back(&I, A);
}

/// How much one instruction takes of an address that is only a dword's.
static std::optional<uint64_t> getVectorBytes(const Access &A) {
  if (A.Space == AMDGPUAS::GLOBAL_ADDRESS ||
      A.Space == AMDGPUAS::CONSTANT_ADDRESS)
    return 16;
  if (A.Space == AMDGPUAS::LOCAL_ADDRESS && A.IsStore)
    return 8;
  return std::nullopt;
}

void MemoryLowering::forEachPiece(
    const Access &A, Type *Ty, uint64_t Offset,
    function_ref<void(uint64_t, unsigned)> Visit) const {
  uint64_t Most = A.Space == AMDGPUAS::PRIVATE_ADDRESS
                      ? Private->getMaxBytes(A.Pointer)
                      : 4;
  uint64_t Size = F.getDataLayout().getTypeStoreSize(Ty);
  for (uint64_t Done = 0; Done != Size;) {
    uint64_t Alignment = commonAlignment(A.Alignment, Offset + Done).value();
    uint64_t Widest = std::min(Alignment, Most);
    if (Alignment >= 4)
      Widest = getVectorBytes(A).value_or(Widest);
    uint64_t Bytes = std::min(bit_floor(Size - Done), Widest);
    Visit(Done, Bytes);
    Done += Bytes;
  }
}

/// Where a byte or two lie in their dword.
static Value *getShift(Builder &B, Value *Address) {
  return B.CreateShl(B.CreateAnd(Address, 3), 3);
}

/// The dwords that a piece of \p Bytes is extended to.
static ConstantRange getExtendedRange(unsigned Bytes, bool IsSigned) {
  ConstantRange Any = ConstantRange::getFull(Bytes * 8);
  return IsSigned ? Any.sextOrTrunc(32) : Any.zextOrTrunc(32);
}

static Value *readLocal(Builder &B, const Access &A, Value *Address,
                        unsigned Bytes) {
  Opcode Op = Opcode::LDSRead;
  if (Bytes == 1)
    Op = A.IsSigned ? Opcode::LDSReadByte : Opcode::LDSReadUByte;
  else if (Bytes == 2)
    Op = A.IsSigned ? Opcode::LDSReadShort : Opcode::LDSReadUShort;
  Value *Dword =
      B.createOperation({Op, 0, 0, 0, A.Touches, A.IsVolatile}, Address, 1)
          .front();
  return withRange(Dword, getExtendedRange(Bytes, A.IsSigned));
}

static void writeLocal(Builder &B, Value *Address, Bits Data, unsigned Width) {
  Opcode Op = Width == 8    ? Opcode::LDSWriteByte
              : Width == 16 ? Opcode::LDSWriteShort
              : Width == 32 ? Opcode::LDSWrite
                            : Opcode::LDSWriteTwo;
  Data.insert(Data.begin(), Address);
  B.createOperation({Op, 0, 0, 0, Memory::Local, /*IsVolatile=*/true}, Data);
}

Bits MemoryLowering::readPiece(Builder &B, const Access &A, uint64_t Offset,
                               unsigned Bytes) {
  Type *Ty = B.getIntNTy(std::min(Bytes, 4U) * 8);
  Value *Pointer = B.CreatePtrAdd(
      A.Pointer,
      B.getInt32(Offset + (A.Buffer == ConstantTables ? TableTag : 0)));
  if (A.Space == AMDGPUAS::LOCAL_ADDRESS)
    return {
        B.CreateTrunc(readLocal(B, A, B.createAddress(Pointer), Bytes), Ty)};
  if (A.Space == AMDGPUAS::PRIVATE_ADDRESS) {
    Value *Address = B.createAddress(Pointer);
    Bits Dwords = Private->read(
        B, {A.Pointer, Address, commonAlignment(A.Alignment, Offset)},
        divideCeil(Bytes, 4));
    if (Bytes < 4)
      Dwords[0] =
          B.CreateTrunc(B.CreateLShr(Dwords[0], getShift(B, Address)), Ty);
    return Dwords;
  }

  APInt Constant(32, 0);
  Value *Base = Pointer->stripAndAccumulateConstantOffsets(
      B.getDataLayout(), Constant, /*AllowNonInbounds=*/true);
  Value *Address = B.createAddress(Base);
  auto *Known = dyn_cast<ConstantInt>(Address);
  if (A.Buffer == ParameterBytes && Known && Bytes == 4)
    return {B.createParameter((Known->getValue() + Constant).getZExtValue())};
  // The instruction adds a small offset by itself, to an address in the buffer.
  uint32_t Immediate = Offset & MaxFetchOffset;
  Bits Dwords = B.createOperation(
      {Opcode::Fetch, A.Buffer, Bytes, Immediate, A.Touches, A.IsVolatile},
      B.CreateAdd(Address, B.getInt(Constant - Immediate)),
      divideCeil(Bytes, 4));
  if (Bytes < 4)
    Dwords[0] = B.CreateTrunc(
        withRange(Dwords[0], getExtendedRange(Bytes, /*IsSigned=*/false)), Ty);
  return Dwords;
}

void MemoryLowering::writePiece(Builder &B, const Access &A, uint64_t Offset,
                                Value *Piece) {
  unsigned Width = B.getDataLayout().getTypeSizeInBits(Piece->getType());
  Value *Pointer = B.CreatePtrAdd(A.Pointer, B.getInt32(Offset));
  Value *Address = B.createAddress(Pointer);
  Bits Data = B.toDwords(Piece);
  if (A.Space == AMDGPUAS::LOCAL_ADDRESS)
    return writeLocal(B, Address, Data, Width);
  if (Width < 32 && A.Space == AMDGPUAS::GLOBAL_ADDRESS &&
      Target.has(Chip::Cayman)) {
    bool IsByte = Width == 8;
    B.createOperation({Opcode::Atomic, 0, IsByte ? RATStoreByte : RATStoreShort,
                       0, A.Touches, A.IsVolatile},
                      {IsByte ? Address : B.CreateLShr(Address, 1), Data[0]});
    return;
  }
  Value *Mask = nullptr;
  if (Width < 32) {
    Mask = B.CreateShl(B.getInt32(maskTrailingOnes<uint32_t>(Width)),
                       getShift(B, Address));
    Data[0] = B.CreateShl(Data[0], getShift(B, Address));
  }
  if (A.Space == AMDGPUAS::PRIVATE_ADDRESS)
    return Private->write(
        B, {A.Pointer, Address, commonAlignment(A.Alignment, Offset)}, Data,
        Mask);
  if (Mask)
    Data.append({PoisonValue::get(B.getInt32Ty()),
                 PoisonValue::get(B.getInt32Ty()), Mask});
  Data.insert(Data.begin(), B.CreateLShr(Address, 2));
  B.createOperation({Mask ? Opcode::Atomic : Opcode::Store, 0,
                     Mask ? RATMaskOr : 0U, 0, A.Touches, A.IsVolatile},
                    Data);
}

Value *MemoryLowering::lowerAccess(Instruction &I, const Access &A) {
  Builder B(&I);
  if (isa<LoadInst>(I))
    return B.assemble(I.getType(), [&](Type *Ty, uint64_t Offset) {
      Bits Pieces;
      forEachPiece(A, Ty, Offset, [&](uint64_t At, unsigned Bytes) {
        append_range(Pieces, readPiece(B, A, Offset + At, Bytes));
      });
      return B.fromBits(Pieces, Ty);
    });

  B.disassemble(I.getOperand(0), [&](Value *V, uint64_t Offset) {
    Bits Parts = B.toBits(V);
    // One that is poison must not spoil the rest of its dword.
    for (Value *&Part : Parts)
      if (Part->getType()->getIntegerBitWidth() < 32)
        Part = isa<UndefValue>(Part) ? Constant::getNullValue(Part->getType())
                                     : B.CreateFreeze(Part);
    forEachPiece(A, V->getType(), Offset, [&](uint64_t At, unsigned Bytes) {
      Bits Dwords;
      for (uint64_t N = 0; N < Bytes; N += 4)
        Dwords.push_back(
            B.extractBits(Parts, (At + N) * 8, std::min(Bytes, 4U) * 8));
      writePiece(B, A, Offset + At,
                 Bytes <= 4
                     ? Dwords[0]
                     : B.fromBits(Dwords, FixedVectorType::get(B.getInt32Ty(),
                                                               Dwords.size())));
    });
  });
  return nullptr;
}

void MemoryLowering::run() {
  for (Instruction *I : collect<Instruction>(
           F, [](Instruction &I) { return isa<LoadInst, StoreInst>(I); }))
    addAccess(*I);
  SmallVector<Instruction *> PrivateAccesses;
  for (auto &[I, A] : Accesses)
    if (A.Space == AMDGPUAS::PRIVATE_ADDRESS)
      PrivateAccesses.push_back(I);
  Private.emplace(F, PrivateAccesses, Target.gprBudget(getGroupItems(F)));

  // A loaded pointer stays in place until the accesses through it are lowered.
  std::vector<WeakTrackingVH> Results;
  Results.reserve(Accesses.size());
  for (auto &[I, A] : Accesses)
    Results.emplace_back(lowerAccess(*I, A));
  for (auto [Entry, Result] : zip(Accesses, Results))
    replaceAndErase(*Entry.first, Result);
  Private->finish();
}

PreservedAnalyses LowerMemoryPass::run(Function &F, FunctionAnalysisManager &) {
  MemoryLowering(F, Target).run();
  return PreservedAnalyses::none();
}
