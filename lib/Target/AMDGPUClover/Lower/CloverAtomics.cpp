//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// An atomic is an instruction of the LDS or of a RAT. The old value comes back
/// through the LDS's queue, or through a buffer in global memory.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverQueries.h"
#include "CloverBufferAccesses.h"
#include "CloverLower.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// One kind of atomic, in each memory.
struct Instructions {
  RATInstruction Global;
  Opcode Local;
  Opcode LocalWithResult;
};

struct Atomic {
  Instructions Kind;
  Value *Pointer;
  Value *Data;
  /// Only for a compare and exchange.
  Value *Expected;
  bool HasResult;
};

} // namespace

static Instructions getInstructions(AtomicRMWInst::BinOp Update) {
  switch (Update) {
  case AtomicRMWInst::Xchg:
    return {RATExchange, Opcode::LDSExchange, Opcode::LDSExchangeReturn};
  case AtomicRMWInst::Add:
  case AtomicRMWInst::UIncWrap:
    return {RATAdd, Opcode::LDSAdd, Opcode::LDSAddReturn};
  case AtomicRMWInst::Sub:
  case AtomicRMWInst::UDecWrap:
    return {RATSub, Opcode::LDSSub, Opcode::LDSSubReturn};
  case AtomicRMWInst::And:
    return {RATAnd, Opcode::LDSAnd, Opcode::LDSAndReturn};
  case AtomicRMWInst::Or:
    return {RATOr, Opcode::LDSOr, Opcode::LDSOrReturn};
  case AtomicRMWInst::Xor:
    return {RATXor, Opcode::LDSXor, Opcode::LDSXorReturn};
  case AtomicRMWInst::Max:
    return {RATMax, Opcode::LDSMaxInt, Opcode::LDSMaxIntReturn};
  case AtomicRMWInst::Min:
    return {RATMin, Opcode::LDSMinInt, Opcode::LDSMinIntReturn};
  case AtomicRMWInst::UMax:
    return {RATUMax, Opcode::LDSMaxUInt, Opcode::LDSMaxUIntReturn};
  case AtomicRMWInst::UMin:
    return {RATUMin, Opcode::LDSMinUInt, Opcode::LDSMinUIntReturn};
  default:
    llvm_unreachable("clover-check-accesses refuses the others");
  }
}

static Atomic describe(Instruction &I) {
  if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return {{RATCompareExchange, Opcode::LDSCompareExchange,
             Opcode::LDSCompareExchangeReturn},
            Swap->getPointerOperand(),
            Swap->getNewValOperand(),
            Swap->getCompareOperand(),
            !I.use_empty()};
  auto &Update = cast<AtomicRMWInst>(I);
  // The operand of these is a bound that no value is beyond.
  bool Counts = is_contained({AtomicRMWInst::UIncWrap, AtomicRMWInst::UDecWrap},
                             Update.getOperation());
  return {getInstructions(Update.getOperation()), Update.getPointerOperand(),
          Counts ? ConstantInt::get(I.getType(), 1) : Update.getValOperand(),
          nullptr, !I.use_empty()};
}

static Value *lowerLocal(Builder &B, const Atomic &A) {
  Bits Sources = {B.createAddress(A.Pointer)};
  if (A.Expected)
    Sources.push_back(A.Expected);
  Sources.push_back(A.Data);
  Opcode Op = A.HasResult ? A.Kind.LocalWithResult : A.Kind.Local;
  Bits Old = B.createOperation(
      {Op, 0, 0, 0, Memory::Local, /*IsVolatile=*/true}, Sources, A.HasResult);
  return A.HasResult ? Old.front() : nullptr;
}

/// Returns a place in the return buffer that no other work-item has meanwhile.
static Value *getReturnIndex(Function &F) {
  Builder B(&*F.getEntryBlock().getFirstInsertionPt());
  auto Read = [&](Intrinsic::ID ID) { return B.CreateIntrinsic(ID, {}); };
  auto Size = [&](unsigned Dimension) {
    return B.createParameter(Query{Query::LocalSize, Dimension}.getOffset());
  };
  Value *Item = Read(Intrinsic::r600_read_tidig_z);
  Item = B.CreateMul(Item, Size(1));
  Item = B.CreateAdd(Item, Read(Intrinsic::r600_read_tidig_y));
  Item = B.CreateMul(Item, Size(0));
  Item = B.CreateAdd(Item, Read(Intrinsic::r600_read_tidig_x));
  Bits Ids = B.createOperation({Opcode::ReadWaveID}, {}, 2);
  Value *Wave = B.CreateShl(B.CreateAdd(Ids[0], B.CreateShl(Ids[1], 8)), 6);
  return B.CreateOr(Wave, B.CreateAnd(Item, 63));
}

static Value *lowerGlobal(Builder &B, const Atomic &A, bool IsCayman) {
  Operation Op{
      Opcode::Atomic,     0, A.Kind.Global, 0, findGlobalParts(A.Pointer),
      /*IsVolatile=*/true};
  Value *Unused = PoisonValue::get(B.getInt32Ty());
  Value *Index = Unused;
  if (A.HasResult) {
    Function &F = *B.GetInsertBlock()->getParent();
    addNeeds(F, NeedsAtomicReturn);
    Index = getReturnIndex(F);
    Op.Touches |= Memory::Returns;
    Op.Mode |= RATReturns;
  } else if (Op.Mode == RATExchange) {
    Op.Mode = getDwordStore(IsCayman);
  }

  Value *Dword = B.CreateLShr(B.createAddress(A.Pointer), 2);
  Bits Sources = {Dword, A.Data, Index, Unused, Unused};
  if (A.Expected)
    Sources[IsCayman ? 3 : 4] = A.Expected;
  B.createOperation(Op, Sources);
  if (!A.HasResult)
    return nullptr;
  Operation Fetch{Opcode::Fetch, AtomicResults, 4, 0, Memory::Returns};
  return B.createOperation(Fetch, Index, 1).front();
}

static void lowerAtomic(Instruction &I, bool IsCayman) {
  Builder B(&I);
  Atomic A = describe(I);
  bool IsLocal =
      A.Pointer->getType()->getPointerAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
  Value *Result = IsLocal ? lowerLocal(B, A) : lowerGlobal(B, A, IsCayman);
  if (Result && A.Expected) {
    Value *Pair = B.CreateInsertValue(PoisonValue::get(I.getType()), Result, 0);
    Result = B.CreateInsertValue(Pair, B.CreateICmpEQ(Result, A.Expected), 1);
  }
  replaceAndErase(I, Result);
}

static void lowerFence(FenceInst &Fence) {
  // LDS is accessed in order, so its fence is one for the compiler alone.
  bool IsLocal = Fence.getSyncScopeID() == SyncScope::SingleThread;
  MemorySet Orders = Memory::Local | (IsLocal ? 0 : Memory::Global);
  Builder(&Fence).createOperation({Opcode::Fence, 0, 0, 0, Orders}, {});
  Fence.eraseFromParent();
}

PreservedAnalyses LowerAtomicsPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  SmallVector<Instruction *> Found =
      collect<Instruction>(F, [](Instruction &I) {
        return isa<AtomicRMWInst, AtomicCmpXchgInst, FenceInst>(I);
      });
  for (Instruction *I : Found) {
    if (auto *Fence = dyn_cast<FenceInst>(I))
      lowerFence(*Fence);
    else
      lowerAtomic(*I, Target.has(Chip::Cayman));
  }
  return preserveCFG(!Found.empty());
}
