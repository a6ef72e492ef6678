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
/// takes, and lowers global atomics.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Format/Executable.h"
#include "CloverPrivateMemory.h"
#include "CloverTransforms.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsR600.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

constexpr uint32_t TableTag = 1U << 31;

void clover::tagConstantTables(Module &M) {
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
}

namespace {

/// A load or a store, with what is known of its memory.
struct Access {
  Value *Pointer;
  Align Alignment;
  unsigned Space;
  FetchBuffer Buffer = GlobalBuffer;
  MemorySet Touches = 0;
  bool IsVolatile = false;
};

class MemoryLowering {
public:
  MemoryLowering(Function &F, KernelMetadata &Kernel, StringRef Chip)
      : F(F), Kernel(Kernel), Chip(Chip) {}
  void run();

private:
  FetchBuffer getGlobalBuffer(const Instruction &I) const {
    return Rereads.contains(&I) ? RereadBuffer : GlobalBuffer;
  }
  void findBuffer(LoadInst &Load,
                  std::vector<std::pair<Instruction *, Access>> &Accesses);
  void forEachPiece(const Access &A, Type *Ty, uint64_t Offset,
                    function_ref<void(uint64_t, unsigned)> Visit) const;
  Bits readPiece(Builder &B, const Access &A, uint64_t Offset, unsigned Bytes);
  void writePiece(Builder &B, const Access &A, uint64_t Offset, Value *Piece);
  Value *lowerAccess(Instruction &I, const Access &A);
  Value *applyAtomic(Instruction &I, Value *Pointer, uint32_t Mode, Value *Data,
                     Value *Expected);
  void lowerAtomic(Instruction &I);
  void lowerIntrinsic(IntrinsicInst &I);

  Function &F;
  KernelMetadata &Kernel;
  StringRef Chip;
  std::optional<PrivateMemory> Private;
  SmallPtrSet<const Instruction *, 8> Rereads;
};

} // namespace

/// A restrict argument has a part of its own, as far as they go.
static MemorySet findGlobalParts(const Value *Pointer) {
  MemorySet Parts = 0;
  for (const Value *Object : getObjects(Pointer)) {
    const auto *Arg = dyn_cast<Argument>(Object);
    Parts |= !Arg ? Memory::Global
             : Arg->hasNoAliasAttr()
                 ? 2 << (Arg->getArgNo() % (Memory::NumGlobalParts - 1))
                 : 1;
  }
  // A pointer that derives from itself alone is never used.
  return Parts ? Parts : Memory::Global;
}

/// A constant pointer leads to a table, in the code's buffer, or to an
/// argument, in the pool. Where it might be either, its tag decides.
void MemoryLowering::findBuffer(
    LoadInst &Load, std::vector<std::pair<Instruction *, Access>> &Accesses) {
  Access A{Load.getPointerOperand(), Load.getAlign(),
           AMDGPUAS::CONSTANT_ADDRESS, getGlobalBuffer(Load)};
  SmallVector<const Value *> Objects = getObjects(A.Pointer);
  if (all_of(Objects, IsaPred<Argument, ConstantData>))
    return Accesses.push_back({&Load, A});
  Instruction *FromTable = &Load;
  if (!all_of(Objects, IsaPred<GlobalVariable, ConstantData>)) {
    Builder B(&Load);
    FromTable = duplicateUnder(Load, B.CreateIsNeg(B.createAddress(A.Pointer)));
    Accesses.emplace_back(&Load, A);
  }
  A.Buffer = TableBuffer;
  Accesses.emplace_back(FromTable, A);
}

void MemoryLowering::forEachPiece(
    const Access &A, Type *Ty, uint64_t Offset,
    function_ref<void(uint64_t, unsigned)> Visit) const {
  bool TakesVectors = A.Space == AMDGPUAS::GLOBAL_ADDRESS ||
                      A.Space == AMDGPUAS::CONSTANT_ADDRESS;
  uint64_t Most = A.Space == AMDGPUAS::PRIVATE_ADDRESS
                      ? Private->getMaxBytes(A.Pointer)
                      : 4;
  uint64_t Size = F.getDataLayout().getTypeStoreSize(Ty);
  for (uint64_t Done = 0; Done != Size;) {
    uint64_t Alignment = commonAlignment(A.Alignment, Offset + Done).value();
    uint64_t Bytes = std::min(
        bit_floor(Size - Done),
        TakesVectors && Alignment >= 4 ? 16 : std::min(Alignment, Most));
    Visit(Done, Bytes);
    Done += Bytes;
  }
}

/// Where a byte or two lie in their dword.
static Value *getShift(Builder &B, Value *Address) {
  return B.CreateShl(B.CreateAnd(Address, 3), 3);
}

Bits MemoryLowering::readPiece(Builder &B, const Access &A, uint64_t Offset,
                               unsigned Bytes) {
  Type *Ty = B.getIntNTy(std::min(Bytes, 4U) * 8);
  Value *Pointer = B.CreatePtrAdd(
      A.Pointer, B.getInt32(Offset + (A.Buffer == TableBuffer ? TableTag : 0)));
  if (A.Space == AMDGPUAS::LOCAL_ADDRESS && Bytes == 4)
    return B.createOperation(
        {Opcode::LDSRead, 0, 0, 0, Memory::Local, A.IsVolatile},
        B.createAddress(Pointer), 1);
  // Being volatile keeps the selector from merging the pieces again.
  if (A.Space == AMDGPUAS::LOCAL_ADDRESS)
    return {
        B.CreateAlignedLoad(Ty, Pointer, Align(Bytes), /*isVolatile=*/true)};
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
  if (A.Buffer == ParameterBuffer && Known && Bytes == 4)
    return {B.createParameter((Known->getValue() + Constant).getZExtValue())};
  // The instruction adds a small offset by itself, to an address in the buffer.
  uint32_t Immediate = Offset & MaxFetchOffset;
  Bits Dwords = B.createOperation(
      {Opcode::Fetch, A.Buffer, Bytes, Immediate, A.Touches, A.IsVolatile},
      B.CreateAdd(Address, B.getInt(Constant - Immediate)),
      divideCeil(Bytes, 4));
  Dwords[0] = B.CreateTrunc(Dwords[0], Ty);
  return Dwords;
}

void MemoryLowering::writePiece(Builder &B, const Access &A, uint64_t Offset,
                                Value *Piece) {
  unsigned Width = B.getDataLayout().getTypeSizeInBits(Piece->getType());
  Value *Pointer = B.CreatePtrAdd(A.Pointer, B.getInt32(Offset));
  if (A.Space == AMDGPUAS::LOCAL_ADDRESS) {
    B.CreateAlignedStore(Piece, Pointer, Align(Width / 8), /*isVolatile=*/true);
    return;
  }

  Value *Address = B.createAddress(Pointer);
  Bits Data = B.toDwords(Piece);
  if (Width < 32 && A.Space == AMDGPUAS::GLOBAL_ADDRESS && isCayman(Chip)) {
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

/// Returns null unless \p ID reads one of the sizes that lead the parameters.
static Value *readSize(Builder &B, Intrinsic::ID ID) {
  using namespace Intrinsic;
  static constexpr Intrinsic::ID Sizes[] = {
      r600_read_ngroups_x,     r600_read_ngroups_y,     r600_read_ngroups_z,
      r600_read_global_size_x, r600_read_global_size_y, r600_read_global_size_z,
      r600_read_local_size_x,  r600_read_local_size_y,  r600_read_local_size_z};
  const auto *Found = find(Sizes, ID);
  return Found == std::end(Sizes) ? nullptr
                                  : B.createParameter((Found - Sizes) * 4);
}

/// Returns a place in the return buffer that no other work-item has meanwhile.
static Value *getReturnIndex(Builder &B) {
  auto Read = [&](Intrinsic::ID ID) { return B.CreateIntrinsic(ID, {}); };
  Value *Item = Read(Intrinsic::r600_read_tidig_z);
  Item = B.CreateMul(Item, readSize(B, Intrinsic::r600_read_local_size_y));
  Item = B.CreateAdd(Item, Read(Intrinsic::r600_read_tidig_y));
  Item = B.CreateMul(Item, readSize(B, Intrinsic::r600_read_local_size_x));
  Item = B.CreateAdd(Item, Read(Intrinsic::r600_read_tidig_x));
  Bits Ids = B.createOperation({Opcode::ReadWaveID}, {}, 2);
  Value *Wave = B.CreateShl(B.CreateAdd(Ids[0], B.CreateShl(Ids[1], 8)), 6);
  return B.CreateOr(Wave, B.CreateAnd(Item, 63));
}

Value *MemoryLowering::applyAtomic(Instruction &I, Value *Pointer,
                                   uint32_t Mode, Value *Data,
                                   Value *Expected) {
  Builder B(&I);
  Value *Unused = PoisonValue::get(B.getInt32Ty());
  Value *Index = nullptr;
  MemorySet Touches = findGlobalParts(Pointer);
  if (!I.use_empty()) {
    Builder AtStart(&*F.getEntryBlock().getFirstInsertionPt());
    Index = getReturnIndex(AtStart);
    Kernel.Needs |= NeedsAtomicReturn;
    Touches |= Memory::Returns;
    Mode |= RATReturns;
  }
  Bits Sources = {B.CreateLShr(B.createAddress(Pointer), 2),
                  B.toDwords(Data)[0]};
  if (Index || Expected)
    Sources.push_back(Index ? Index : Unused);
  bool IsCayman = isCayman(Chip);
  if (Expected)
    Sources.append(
        {IsCayman ? Expected : Unused, IsCayman ? Unused : Expected});
  // Without a result, an exchange is a store.
  if (Mode == RATExchange)
    Mode = getDwordStore(IsCayman);
  B.createOperation({Opcode::Atomic, 0, Mode, 0, Touches, /*IsVolatile=*/true},
                    Sources);
  if (!Index)
    return PoisonValue::get(Data->getType());
  return B.fromBits(
      B.createOperation(
          {Opcode::Fetch, AtomicResultBuffer, 4, 0, Memory::Returns}, Index, 1),
      Data->getType());
}

static std::optional<uint32_t> getRATInstruction(const Instruction &I) {
  static constexpr std::pair<AtomicRMWInst::BinOp, RATInstruction> Table[] = {
      {AtomicRMWInst::Xchg, RATExchange}, {AtomicRMWInst::Add, RATAdd},
      {AtomicRMWInst::Sub, RATSub},       {AtomicRMWInst::And, RATAnd},
      {AtomicRMWInst::Or, RATOr},         {AtomicRMWInst::Xor, RATXor},
      {AtomicRMWInst::Max, RATMax},       {AtomicRMWInst::Min, RATMin},
      {AtomicRMWInst::UMax, RATUMax},     {AtomicRMWInst::UMin, RATUMin}};
  if (isa<AtomicCmpXchgInst>(I))
    return RATCompareExchange;
  for (auto [Operation, Mode] : Table)
    if (Operation == cast<AtomicRMWInst>(I).getOperation())
      return Mode;
  return std::nullopt;
}

/// libclc counts with a bound that no value is beyond.
static void dropFullBound(AtomicRMWInst &I) {
  auto *Bound = dyn_cast<ConstantInt>(I.getValOperand());
  bool IsUp = I.getOperation() == AtomicRMWInst::UIncWrap;
  if (!Bound || !Bound->isMinusOne() ||
      (!IsUp && I.getOperation() != AtomicRMWInst::UDecWrap))
    return;
  I.setOperation(IsUp ? AtomicRMWInst::Add : AtomicRMWInst::Sub);
  I.setOperand(1, ConstantInt::get(I.getType(), 1));
}

void MemoryLowering::lowerAtomic(Instruction &I) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    dropFullBound(*Update);
  Value *Pointer = I.getOperand(0);
  Value *Data = I.getOperand(I.getNumOperands() - 1);
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  std::optional<uint32_t> Mode = getRATInstruction(I);
  if (!Mode || !Data->getType()->isIntegerTy(32) ||
      (Space != AMDGPUAS::GLOBAL_ADDRESS && Space != AMDGPUAS::LOCAL_ADDRESS))
    return reportError(F,
                       "atomics are those of OpenCL 1.2: on 32-bit integers, "
                       "in global or local memory",
                       I.getDebugLoc());
  if (Space == AMDGPUAS::LOCAL_ADDRESS)
    return;

  Value *Expected = isa<AtomicCmpXchgInst>(I) ? I.getOperand(1) : nullptr;
  Value *Result = applyAtomic(I, Pointer, *Mode, Data, Expected);
  if (Expected) {
    Builder B(&I);
    Value *Pair = B.CreateInsertValue(PoisonValue::get(I.getType()), Result, 0);
    Result = B.CreateInsertValue(Pair, B.CreateICmpEQ(Result, Expected), 1);
  }
  replaceAndErase(I, Result);
}

void MemoryLowering::lowerIntrinsic(IntrinsicInst &I) {
  Builder B(&I);
  if (I.getIntrinsicID() == Intrinsic::r600_implicitarg_ptr) {
    uint64_t Offset = layOutArguments(Kernel.Symbol.Args)[F.arg_size()];
    replaceAndErase(I, B.CreateIntToPtr(B.getInt32(Offset), I.getType()));
  } else if (Value *Size = readSize(B, I.getIntrinsicID())) {
    replaceAndErase(I, Size);
  }
}

void MemoryLowering::run() {
  Kernel.BufferUses = findBufferUses(F, Rereads);
  if (any_of(instructions(F), [](const Instruction &I) {
        return getOperation(I).value_or(Operation()).Resource == ProbeResource;
      }))
    Kernel.Needs |= NeedsProbes;
  for (IntrinsicInst *I : collect<IntrinsicInst>(F))
    lowerIntrinsic(*I);

  std::vector<std::pair<Instruction *, Access>> Accesses;
  SmallVector<Instruction *> PrivateAccesses;
  for (Instruction *I : collect<Instruction>(
           F, [](Instruction &I) { return isa<LoadInst, StoreInst>(I); })) {
    Access A{getLoadStorePointerOperand(I), getLoadStoreAlignment(I),
             getLoadStoreAddressSpace(I)};
    if (A.Space == AMDGPUAS::CONSTANT_ADDRESS && isa<LoadInst>(I)) {
      findBuffer(*cast<LoadInst>(I), Accesses);
      continue;
    }
    A.IsVolatile =
        is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::LOCAL_ADDRESS},
                     A.Space) &&
        (I->isVolatile() || I->isAtomic());
    A.Buffer = getGlobalBuffer(*I);
    if (A.Space == AMDGPUAS::GLOBAL_ADDRESS)
      A.Touches = findGlobalParts(A.Pointer);
    else if (A.Space == AMDGPUAS::PARAM_I_ADDRESS && isa<LoadInst>(I))
      A.Buffer = ParameterBuffer;
    else if (A.Space == AMDGPUAS::PRIVATE_ADDRESS)
      PrivateAccesses.push_back(I);
    else if (A.Space != AMDGPUAS::LOCAL_ADDRESS)
      return reportError(F,
                         Twine("cannot ") + I->getOpcodeName() +
                             " in address space " + Twine(A.Space),
                         I->getDebugLoc());
    Accesses.emplace_back(I, A);
  }

  for (Instruction *I : collect<Instruction>(F, [](Instruction &I) {
         return isa<AtomicRMWInst, AtomicCmpXchgInst>(I);
       }))
    lowerAtomic(*I);
  for (FenceInst *Fence : collect<FenceInst>(F)) {
    // LDS is accessed in order, so its fence is one for the compiler alone.
    bool IsLocal = Fence->getSyncScopeID() == SyncScope::SingleThread;
    Builder(Fence).createOperation(
        {Opcode::Fence, 0, 0, 0,
         Memory::Local | (IsLocal ? 0 : Memory::Global)},
        {});
    Fence->eraseFromParent();
  }

  // A loaded pointer stays in place until the accesses through it are lowered.
  Private.emplace(F, PrivateAccesses,
                  getGPRBudget(Chip, makeNotes(Kernel).getItems()));
  std::vector<WeakTrackingVH> Results;
  Results.reserve(Accesses.size());
  for (auto &[I, A] : Accesses)
    Results.emplace_back(lowerAccess(*I, A));
  for (auto [Entry, Result] : zip(Accesses, Results))
    replaceAndErase(*Entry.first, Result);
  Private->finish();
  unifyWritePaths(F, isCayman(Chip));
}

void clover::lowerMemory(Function &F, KernelMetadata &Kernel, StringRef Chip) {
  MemoryLowering(F, Kernel, Chip).run();
}
