//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Each access says which object it means, and which of its bytes have values.
//
//===----------------------------------------------------------------------===//

#include "CloverProbeKernel.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverShadows.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Where a pointer leads, as two dwords.
struct Origin {
  Value *Object = nullptr;
  Value *Offset = nullptr;
};

class Prober {
public:
  Prober(Function &F, ProbeWriter &Writer)
      : F(F), DL(F.getDataLayout()), Writer(Writer), Unset(DL),
        Records(describeKernel(F)), Start(&*F.getEntryBlock().begin()) {}

  void run();

private:
  unsigned declare(Value *Object);
  Origin findOrigin(Value *Pointer, Instruction &User);
  void followPointer(Instruction &I);
  Value *probeAt(Instruction &I, ProbeKind Kind, Value *Pointer, uint64_t Start,
                 uint64_t Bytes, Value *Details = nullptr);
  void requireSet(Instruction &I, ProbeKind Kind, Value *V);
  void probeLoad(LoadInst &Load);
  void probeStore(StoreInst &Store);
  void probeAtomic(Instruction &I);
  void probeBlock(MemIntrinsic &Block);
  void probeCall(CallInst &Call);
  void visit(Instruction &I);

  Function &F;
  const DataLayout &DL;
  ProbeWriter &Writer;
  Shadows Unset;
  KernelMetadata Records;
  /// The declarations go before this.
  Instruction *Start;
  DenseMap<Value *, unsigned> Objects;
  DenseMap<Value *, Origin> Origins;
  SmallVector<PHINode *> PointerPhis;
};

} // namespace

static unsigned getSpace(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}

static StringRef findName(Value *Variable) {
  if (auto *Array = dyn_cast<GlobalVariable>(Variable)) {
    SmallVector<DIGlobalVariableExpression *> Records;
    Array->getDebugInfo(Records);
    return Records.empty() ? Array->getName()
                           : Records[0]->getVariable()->getName();
  }
  SmallVector<DbgVariableRecord *> Records =
      at::getDVRAssignmentMarkers(cast<Instruction>(Variable));
  append_range(Records, findDVRDeclares(Variable));
  return Records.empty() ? "" : Records[0]->getVariable()->getName();
}

/// Returns 0 for what is no array and no argument.
unsigned Prober::declare(Value *Object) {
  auto *Arg = dyn_cast<Argument>(Object);
  auto *Array = dyn_cast<GlobalVariable>(Object);
  auto *Private = dyn_cast<AllocaInst>(Object);
  if (Objects.contains(Object) || Objects.size() == MaxProbedObjects ||
      !(Arg || (Array && !isBuiltin(*Array)) ||
        (Private && Private->isStaticAlloca())))
    return Objects.lookup(Object);

  unsigned Number = Objects.size() + 1;
  IRBuilder<> B(Start);
  uint64_t Bytes = Array     ? DL.getTypeAllocSize(Array->getValueType())
                   : Private ? *Private->getAllocationSize(DL)
                             : TypeSize::getZero();
  Writer.probe(*Start,
               {ProbeKind::Declare, getSpace(Object), Bytes,
                Arg ? StringRef(Records.SourceArgs[Arg->getArgNo()].Name)
                    : findName(Object)},
               Arg || getSpace(Object) == AMDGPUAS::LOCAL_ADDRESS
                   ? B.CreatePtrToInt(Object, B.getInt32Ty())
                   : B.getInt32(0),
               B.getInt32(Number << 24));
  return Objects[Object] = Number;
}

Origin Prober::findOrigin(Value *Pointer, Instruction &User) {
  if (Origin Known = Origins.lookup(Pointer); Known.Object)
    return Known;
  IRBuilder<> B(&User);
  APInt Offset(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = isa<Constant>(Pointer)
                    ? Pointer->stripAndAccumulateConstantOffsets(
                          DL, Offset, /*AllowNonInbounds=*/true)
                    : Pointer;
  if (unsigned Number = declare(Base))
    return {B.getInt32(Number), B.getInt(Offset.sextOrTrunc(32))};
  return {B.getInt32(0), getSpace(Pointer) == AMDGPUAS::PRIVATE_ADDRESS
                             ? B.getInt32(0)
                             : B.CreatePtrToInt(Pointer, B.getInt32Ty())};
}

void Prober::followPointer(Instruction &I) {
  IRBuilder<> B(&I);
  Origin Found;
  if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) {
    Found = findOrigin(Step->getPointerOperand(), I);
    Found.Offset = B.CreateAdd(
        Found.Offset,
        B.CreateSExtOrTrunc(emitGEPOffset(&B, DL, Step, /*NoAssumptions=*/true),
                            B.getInt32Ty()));
  } else if (isa<SelectInst>(I)) {
    Origin X = findOrigin(I.getOperand(1), I);
    Origin Y = findOrigin(I.getOperand(2), I);
    Found = {B.CreateSelect(I.getOperand(0), X.Object, Y.Object),
             B.CreateSelect(I.getOperand(0), X.Offset, Y.Offset)};
  } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
    PointerPhis.push_back(Phi);
    Found = {B.CreatePHI(B.getInt32Ty(), 2), B.CreatePHI(B.getInt32Ty(), 2)};
  } else if (isa<AddrSpaceCastInst>(I)) {
    Found = findOrigin(I.getOperand(0), I);
  }
  Origins[&I] = Found;
}

Value *Prober::probeAt(Instruction &I, ProbeKind Kind, Value *Pointer,
                       uint64_t Start, uint64_t Bytes, Value *Details) {
  if (Start == 0)
    requireSet(I, ProbeKind::Address, Pointer);
  auto [Object, Offset] = findOrigin(Pointer, I);
  IRBuilder<> B(&I);
  Value *Which = B.CreateShl(Object, 24);
  Offset = B.CreateAdd(Offset, B.getInt32(Start));
  return Writer.probe(I, {Kind, getSpace(Pointer), Bytes}, Offset,
                      Details ? B.CreateOr(Which, Details) : Which);
}

void Prober::requireSet(Instruction &I, ProbeKind Kind, Value *V) {
  IRBuilder<> B(&I);
  if (Value *Shadow = Unset.get(V))
    Writer.probe(I, {Kind},
                 B.CreateZExt(Shadows::reduce(B, Shadow), B.getInt32Ty()));
}

/// Calls \p Visit for each run of lanes that one probe covers.
static void
forEachPart(const DataLayout &DL, Type *Ty,
            function_ref<void(unsigned, unsigned, unsigned)> Visit) {
  unsigned Bytes = DL.getTypeStoreSize(Ty->getScalarType());
  unsigned Lanes = DL.getTypeStoreSize(Ty) / Bytes;
  for (unsigned First = 0; First < Lanes; First += MaxProbeBytes / Bytes)
    Visit(First, std::min(Lanes - First, MaxProbeBytes / Bytes), Bytes);
}

static bool hasPlainLanes(Type *Shadow) {
  return Shadow && Shadow->getScalarSizeInBits() % 8 == 0 &&
         Shadow->getScalarSizeInBits() <= MaxProbeBytes * 8;
}

void Prober::probeLoad(LoadInst &Load) {
  Value *Pointer = Load.getPointerOperand();
  Type *Ty = Unset.getType(Load.getType());
  if (!hasPlainLanes(Ty)) {
    probeAt(Load, ProbeKind::ReadBlock, Pointer, 0,
            DL.getTypeStoreSize(Load.getType()));
    return;
  }
  IRBuilder<> B(&Load);
  Value *Shadow = Constant::getNullValue(Ty);
  forEachPart(DL, Ty, [&](unsigned First, unsigned Count, unsigned Bytes) {
    Value *Mask =
        probeAt(Load, Load.isAtomic() ? ProbeKind::Atomic : ProbeKind::Read,
                Pointer, uint64_t(First) * Bytes, uint64_t(Count) * Bytes);
    for (unsigned N = 0; N != Count; ++N) {
      Value *Lane = B.CreateSExt(
          B.CreateIsNotNull(B.CreateAnd(Mask, maskTrailingOnes<uint32_t>(Bytes)
                                                  << (N * Bytes))),
          Ty->getScalarType());
      Shadow = Ty->isVectorTy() ? B.CreateInsertElement(Shadow, Lane, First + N)
                                : Lane;
    }
  });
  if (getSpace(Pointer) != AMDGPUAS::CONSTANT_ADDRESS)
    Unset.set(&Load, Shadow);
}

void Prober::probeStore(StoreInst &Store) {
  Value *Pointer = Store.getPointerOperand(), *Data = Store.getValueOperand();
  Type *Ty = Unset.getType(Data->getType());
  if (!hasPlainLanes(Ty)) {
    probeAt(Store, ProbeKind::FillBlock, Pointer, 0,
            DL.getTypeStoreSize(Data->getType()));
    return;
  }
  IRBuilder<> B(&Store);
  bool IsGlobal = getSpace(Pointer) == AMDGPUAS::GLOBAL_ADDRESS;
  Value *Shadow =
      IsGlobal && Store.hasMetadata(CopyMark) ? nullptr : Unset.get(Data);
  forEachPart(DL, Ty, [&](unsigned First, unsigned Count, unsigned Bytes) {
    // Two writes of one value are no race, so a byte stands for the value.
    Value *Mask = B.getInt32(0), *Hash = B.getInt32(0);
    for (unsigned N = 0; N != Count; ++N) {
      auto Lane = [&](Value *V) {
        return Ty->isVectorTy() ? B.CreateExtractElement(V, First + N) : V;
      };
      if (Shadow)
        Mask = B.CreateOr(
            B.CreateSelect(
                B.CreateIsNotNull(Lane(Shadow)),
                B.getInt32(maskTrailingOnes<uint32_t>(Bytes) << (N * Bytes)),
                B.getInt32(0)),
            Mask);
      constexpr uint32_t Scrambler = 0x9E3779B1;
      if (getSpace(Pointer) != AMDGPUAS::PRIVATE_ADDRESS && !Store.isAtomic())
        for (Value *Dword :
             Builder(&Store).toDwords(B.CreateFreeze(Lane(Data))))
          Hash = B.CreateMul(B.CreateXor(Dword, Hash), B.getInt32(Scrambler));
    }
    probeAt(Store, Store.isAtomic() ? ProbeKind::Atomic : ProbeKind::Write,
            Pointer, uint64_t(First) * Bytes, uint64_t(Count) * Bytes,
            B.CreateOr(B.CreateShl(B.CreateLShr(Hash, 24), 16), Mask));
  });
}

void Prober::probeAtomic(Instruction &I) {
  Value *Data = I.getOperand(I.getNumOperands() - 1);
  uint64_t Bytes = DL.getTypeStoreSize(Data->getType());
  IRBuilder<> B(&I);
  Value *Mask = B.getInt32(0);
  if (Value *Shadow = Unset.get(Data))
    Mask = B.CreateSelect(Shadows::reduce(B, Shadow),
                          B.getInt32(maskTrailingOnes<uint32_t>(Bytes)), Mask);
  // What is left may depend on what was there, unless this is an exchange.
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  bool Keeps = !Update || Update->getOperation() != AtomicRMWInst::Xchg;
  Value *Old = probeAt(I, ProbeKind::Atomic, I.getOperand(0), 0, Bytes,
                       B.CreateOr(Mask, Keeps << 16));
  if (Type *Ty = Unset.getType(I.getType()))
    Unset.set(&I, B.CreateSExt(B.CreateIsNotNull(Old), Ty));
}

static bool isCallOf(const Value *V, StringRef Name) {
  const auto *Call = dyn_cast<CallInst>(V);
  return Call && getCalleeName(*Call) == Name;
}

/// Whether all writes to \p Array are seen to be of it.
static bool staysInSight(Value *Array) {
  SmallSetVector<Value *, 16> Pointers;
  Pointers.insert(Array);
  for (size_t N = 0; N != Pointers.size(); ++N)
    for (Use &U : Pointers[N]->uses()) {
      User *By = U.getUser();
      auto *Block = dyn_cast<MemIntrinsic>(By);
      if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(By))
        Pointers.insert(By);
      else if (Block ? !isa<ConstantInt>(Block->getLength())
                     : !isa<LoadInst, ICmpInst, LifetimeIntrinsic>(By) &&
                           !(isa<StoreInst>(By) && U.getOperandNo() == 1))
        return false;
    }
  return true;
}

void Prober::probeBlock(MemIntrinsic &Block) {
  auto *Length = dyn_cast<ConstantInt>(Block.getLength());
  if (!Length || Length->isZero())
    return;
  uint64_t Bytes = Length->getZExtValue();
  auto *Fill = dyn_cast<MemSetInst>(&Block);
  if (Fill && isCallOf(Fill->getValue(), UnsetMarker)) {
    if (all_of(getObjects(Fill->getRawDest()), [](const Value *Array) {
          return staysInSight(const_cast<Value *>(Array));
        }))
      probeAt(Block, ProbeKind::Forget, Block.getRawDest(), 0, Bytes);
    return replaceAndErase(Block, nullptr);
  }
  if (auto *Copy = dyn_cast<MemTransferInst>(&Block))
    probeAt(Block, ProbeKind::ReadBlock, Copy->getRawSource(), 0, Bytes);
  probeAt(Block, Fill ? ProbeKind::FillBlock : ProbeKind::WriteBlock,
          Block.getRawDest(), 0, Bytes);
}

void Prober::probeCall(CallInst &Call) {
  StringRef Name = getCalleeName(Call);
  if (Name == UnsetMarker) {
    Unset.set(&Call, Constant::getAllOnesValue(Call.getType()));
  } else if (Name == BarrierMarker) {
    Writer.probe(Call, {ProbeKind::Barrier}, Call.getArgOperand(0));
    Call.eraseFromParent();
  } else if (Name.contains("write_image") || Name.contains("read_image")) {
    for (Use &Argument : Call.args())
      requireSet(Call,
                 Name.contains("write") && &Argument == Call.arg_end() - 1
                     ? ProbeKind::ImageWrite
                     : ProbeKind::Address,
                 Argument);
  } else {
    Unset.propagate(Call);
  }
}

void Prober::visit(Instruction &I) {
  if (I.getType()->isPointerTy())
    followPointer(I);
  if (auto *Load = dyn_cast<LoadInst>(&I))
    probeLoad(*Load);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    probeStore(*Store);
  else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    probeAtomic(I);
  else if (auto *Block = dyn_cast<MemIntrinsic>(&I))
    probeBlock(*Block);
  else if (auto *Call = dyn_cast<CallInst>(&I))
    probeCall(*Call);
  else if (isa<BranchInst, SwitchInst>(I))
    requireSet(I, ProbeKind::Branch, I.getOperand(0));
  else
    Unset.propagate(I);
}

void Prober::run() {
  SmallVector<Instruction *> Original;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    append_range(Original, make_pointer_range(*Block));
  // It keeps the declarations ahead of all other probes.
  IRBuilder<> B(Start);
  Start = B.CreateIntrinsic(Intrinsic::donothing, {});
  // A local argument ends where the next begins, so the card must know all.
  for (Argument &Arg : F.args())
    if (Arg.getType()->isPointerTy() &&
        getSpace(&Arg) == AMDGPUAS::LOCAL_ADDRESS)
      declare(&Arg);

  for (Instruction *I : Original)
    visit(*I);
  Unset.finish();
  for (PHINode *Phi : PointerPhis)
    for (BasicBlock *From : Phi->blocks()) {
      Origin Mine = Origins.lookup(Phi);
      int Earlier = cast<PHINode>(Mine.Object)->getBasicBlockIndex(From);
      // The cases of a switch may share a block, and must agree.
      Origin Input =
          Earlier < 0
              ? findOrigin(Phi->getIncomingValueForBlock(From),
                           *From->getTerminator())
              : Origin{cast<PHINode>(Mine.Object)->getIncomingValue(Earlier),
                       cast<PHINode>(Mine.Offset)->getIncomingValue(Earlier)};
      cast<PHINode>(Mine.Object)->addIncoming(Input.Object, From);
      cast<PHINode>(Mine.Offset)->addIncoming(Input.Offset, From);
    }
  for (CallInst *Marker : collect<CallInst>(
           F, [](CallInst &Call) { return isCallOf(&Call, UnsetMarker); }))
    replaceAndErase(*Marker, B.getInt8(0));
  Start->eraseFromParent();
}

void clover::probeKernel(Function &Kernel, ProbeWriter &Writer) {
  Prober(Kernel, Writer).run();
}
