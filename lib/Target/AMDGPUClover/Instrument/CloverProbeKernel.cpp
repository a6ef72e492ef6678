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
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverMarkers.h"
#include "CloverOrigins.h"
#include "CloverShadows.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class Prober {
public:
  Prober(Function &F, ProbeWriter &Writer)
      : F(F), DL(F.getDataLayout()), Writer(Writer), Unset(DL),
        Pointers(F, Writer) {}

  void run(ArrayRef<Instruction *> Original);

private:
  Bits probeAt(Instruction &I, ProbeWriter::Site S, Value *Pointer,
               uint64_t Start = 0, Value *Details = nullptr);
  std::string nameUnsetVariables(Value *V) const;
  void requireSet(Instruction &I, ProbeKind Kind, Value *V);
  void probeLoad(LoadInst &Load);
  void probeStore(StoreInst &Store);
  void probeAtomic(Instruction &I, Value *Pointer, Value *Data);
  void probeBlock(MemIntrinsic &Block);
  void probeMarker(CallInst &Marker);
  void probeImage(CallInst &Call);
  void probeCall(CallInst &Call);
  void visit(Instruction &I);

  Function &F;
  const DataLayout &DL;
  ProbeWriter &Writer;
  Shadows Unset;
  Origins Pointers;
  /// The loads that only serve to write a part of a vector.
  SmallPtrSet<const Value *, 8> MergedLoads;
  bool HasUnsetVariables = false;
  unsigned NumBarriers = 0;
};

} // namespace

Bits Prober::probeAt(Instruction &I, ProbeWriter::Site S, Value *Pointer,
                     uint64_t Start, Value *Details) {
  if (Start == 0)
    requireSet(I, ProbeKind::Address, Pointer);
  auto [Object, Offset] = Pointers.find(Pointer, I);
  IRBuilder<> B(&I);
  Value *Which = B.CreateShl(Object, 24);
  Offset = B.CreateAdd(Offset, B.getInt32(Start));
  S.Space = getSpace(Pointer);
  S.Alignment = commonAlignment(S.Alignment, Start);
  return Writer.probe(I, S, Offset,
                      Details ? B.CreateOr(Which, Details) : Which,
                      S.Kind == ProbeKind::Load ? divideCeil(S.Bytes, 4) : 1);
}

/// Lists the variables whose lack of a value can reach \p V.
std::string Prober::nameUnsetVariables(Value *V) const {
  constexpr size_t MaxValues = 256;
  SmallSetVector<StringRef, 4> Names;
  SmallSetVector<Value *, 32> Values;
  if (HasUnsetVariables)
    Values.insert(V);
  for (size_t N = 0; N != std::min(Values.size(), MaxValues); ++N) {
    auto *I = dyn_cast<Instruction>(Values[N]);
    if (!I || isa<LoadInst>(I))
      continue;
    if (MDNode *Variable = I->getMetadata(UnsetMarker))
      Names.insert(cast<MDString>(Variable->getOperand(0))->getString());
    Values.insert(I->op_begin(), I->op_end());
  }
  return join(Names, " or ");
}

void Prober::requireSet(Instruction &I, ProbeKind Kind, Value *V) {
  IRBuilder<> B(&I);
  if (Value *Shadow = Unset.get(V))
    Writer.probe(I, {Kind, 0, 0, nameUnsetVariables(V)},
                 B.CreateZExt(Shadows::reduce(B, Shadow), B.getInt32Ty()));
}

static bool hasPlainLanes(Type *Shadow) {
  return Shadow && Shadow->getScalarSizeInBits() % 8 == 0;
}

void Prober::probeLoad(LoadInst &Load) {
  Value *Pointer = Load.getPointerOperand();
  Type *Ty = Unset.getType(Load.getType());
  uint64_t Bytes = DL.getTypeStoreSize(Load.getType());
  if (!hasPlainLanes(Ty)) {
    probeAt(Load, {ProbeKind::ReadBlock, 0, Bytes}, Pointer);
    return;
  }
  Bits Shadow;
  for (uint64_t Start = 0; Start < Bytes; Start += MaxProbeBytes) {
    uint64_t Part = std::min<uint64_t>(Bytes - Start, MaxProbeBytes);
    Shadow.append(probeAt(Load, {ProbeKind::Load, 0, Part, "", Load.getAlign()},
                          Pointer, Start));
  }
  if (getSpace(Pointer) != AMDGPUAS::CONSTANT_ADDRESS)
    Unset.set(&Load, Builder(&Load).fromBits(Shadow, Ty));
}

/// Clang writes a part of a vector by loading all of it, and storing that.
static LoadInst *findMergedLoad(StoreInst &Store) {
  Value *V = Store.getValueOperand();
  while (isa<InsertElementInst, ShuffleVectorInst>(V) && V->hasOneUse())
    V = cast<Instruction>(V)->getOperand(0);
  auto *Load = dyn_cast<LoadInst>(V);
  bool IsMerged = Load && Load != Store.getValueOperand() &&
                  Load->hasOneUse() &&
                  Load->getType() == Store.getValueOperand()->getType() &&
                  Load->getPointerOperand() == Store.getPointerOperand();
  return IsMerged ? Load : nullptr;
}

/// It does so even if a swizzle replaces every lane.
static bool isIdleLoad(const Instruction &I) {
  auto WritesThere = [&](const User *By) {
    return isa<StoreInst>(By) && By->getOperand(1) == I.getOperand(0);
  };
  return isa<LoadInst>(I) && I.getType()->isVectorTy() && I.use_empty() &&
         I.getOperand(0)->hasUseList() &&
         any_of(I.getOperand(0)->users(), WritesThere);
}

/// Whether \p Lane of \p V is what \p Load had there, or padding.
static bool isKept(Value *V, int Lane, const LoadInst *Load) {
  int From = Lane;
  for (; V != Load; V = cast<Instruction>(V)->getOperand(0))
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(V)) {
      From = Shuffle->getMaskValue(From);
      auto *First = cast<FixedVectorType>(Shuffle->getOperand(0)->getType());
      if (From < 0 || unsigned(From) >= First->getNumElements())
        return From < 0;
    } else if (auto *Index =
                   dyn_cast<ConstantInt>(cast<Instruction>(V)->getOperand(2));
               !Index || Index->equalsInt(From)) {
      return false;
    }
  return From == Lane;
}

void Prober::probeStore(StoreInst &Store) {
  Value *Pointer = Store.getPointerOperand(), *Data = Store.getValueOperand();
  uint64_t Bytes = DL.getTypeStoreSize(Data->getType());
  bool IsPrivate = getSpace(Pointer) == AMDGPUAS::PRIVATE_ADDRESS;
  LoadInst *Merged = findMergedLoad(Store);
  if (!hasPlainLanes(Unset.getType(Data->getType())) ||
      (IsPrivate && !Unset.get(Data) && !Merged)) {
    probeAt(Store, {ProbeKind::FillBlock, 0, Bytes, "", Store.getAlign()},
            Pointer);
    return;
  }

  Builder B(&Store);
  Bits Values = IsPrivate ? Bits() : B.toDwords(B.CreateFreeze(Data));
  Bits Shadow = Unset.get(Data) ? B.toDwords(Unset.get(Data)) : Bits();
  Values.resize(divideCeil(Bytes, 4), B.getInt32(0));
  Shadow.resize(Values.size(), B.getInt32(0));
  std::string Variables = nameUnsetVariables(Data);
  for (uint64_t Start = 0; Start < Bytes; Start += MaxProbeBytes) {
    uint64_t Part = std::min<uint64_t>(Bytes - Start, MaxProbeBytes);
    for (uint64_t N = 0; N < Part; N += 4)
      Writer.probe(Store, {ProbeKind::Data, 0, N}, Values[(Start + N) / 4],
                   Shadow[(Start + N) / 4]);
    uint32_t Details = Store.hasMetadata(CopyMark) ? StoreIsCopy : 0U;
    for (uint64_t N = 0; Merged && N != Part; ++N) {
      uint64_t LaneBytes =
          DL.getTypeStoreSize(Data->getType()->getScalarType());
      Details |= uint32_t(isKept(Data, (Start + N) / LaneBytes, Merged)) << N;
    }
    probeAt(Store, {ProbeKind::Store, 0, Part, Variables, Store.getAlign()},
            Pointer, Start, B.getInt32(Details));
  }
}

void Prober::probeAtomic(Instruction &I, Value *Pointer, Value *Data) {
  // A failed exchange only reads, so its probe must follow it.
  auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I);
  Instruction &Before = Exchange ? *I.getNextNode() : I;
  IRBuilder<> B(&Before);
  auto *Update = dyn_cast<AtomicRMWInst>(&I);
  bool Replaces = isa<StoreInst>(I) ||
                  (Update && Update->getOperation() == AtomicRMWInst::Xchg);
  Value *Details = B.getInt32(!Data      ? AtomicOnlyReads
                              : Replaces ? 0U
                                         : AtomicKeeps);
  uint64_t Bytes = DL.getTypeStoreSize((Data ? Data : &I)->getType());
  if (Value *Shadow = Unset.get(Data))
    Details =
        B.CreateOr(B.CreateSelect(Shadows::reduce(B, Shadow),
                                  B.getInt32(maskTrailingOnes<uint32_t>(Bytes)),
                                  B.getInt32(0)),
                   Details);
  if (Exchange)
    Details = B.CreateSelect(B.CreateExtractValue(&I, 1), Details,
                             B.getInt32(AtomicOnlyReads | AtomicKeeps));
  ProbeWriter::Site Site{ProbeKind::Atomic, 0, Bytes,
                         Data ? nameUnsetVariables(Data) : "", Align(Bytes)};
  Value *Old = probeAt(Before, Site, Pointer, 0, Details).front();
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
      if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(By))
        Pointers.insert(By);
      else if (!isa<LoadInst, ICmpInst, LifetimeIntrinsic, MemIntrinsic>(By) &&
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
      probeAt(Block, {ProbeKind::Forget, 0, Bytes}, Block.getRawDest());
    return replaceAndErase(Block, nullptr);
  }
  if (auto *Copy = dyn_cast<MemTransferInst>(&Block))
    probeAt(Block, {ProbeKind::ReadBlock, 0, Bytes}, Copy->getRawSource());
  probeAt(Block,
          {Fill ? ProbeKind::FillBlock : ProbeKind::WriteBlock, 0, Bytes},
          Block.getRawDest());
}

void Prober::probeMarker(CallInst &Marker) {
  auto Field = [&](unsigned N) {
    return cast<ConstantInt>(Marker.getArgOperand(N))->getZExtValue();
  };
  ProbeWriter::Site Site{ProbeKind(Field(0)), 0, Field(1)};
  Value *X = Marker.getArgOperand(2);
  bool IsCollective = Site.Kind != ProbeKind::Subscript;
  // Two calls of one function are two barriers.
  if (IsCollective)
    Site.Bytes = NumBarriers++;
  // An index with no value has a report of its own.
  IRBuilder<> B(&Marker);
  if (Value *Shadow = Unset.get(X); Shadow && !IsCollective)
    X = B.CreateSelect(Shadows::reduce(B, Shadow), B.getInt32(0), X);
  Value *Result =
      Writer.probe(Marker, Site, X, Marker.getArgOperand(3)).front();
  if (IsCollective)
    cast<CallInst>(Result)->setConvergent();
  replaceAndErase(Marker, Result);
}

void Prober::probeImage(CallInst &Call) {
  StringRef Name = getCalleeName(Call);
  bool Writes = Name.contains("write_image");
  for (Use &Argument : Call.args())
    requireSet(Call,
               Writes && &Argument == Call.arg_end() - 1 ? ProbeKind::ImageWrite
                                                         : ProbeKind::Address,
               Argument);
  // A sampler says what lies outside.
  if (Name.contains("ocl_sampler"))
    return;

  IRBuilder<> B(&Call);
  Value *Image = Call.getArgOperand(0), *At = Call.getArgOperand(1);
  FunctionCallee Query = F.getParent()->getOrInsertFunction(
      (ImagePrefix + "info").str(), B.getInt32Ty(), Image->getType(),
      B.getInt32Ty());
  unsigned Axes = Name.contains("image3d")   ? 3
                  : Name.contains("image2d") ? 2
                                             : 1;
  bool HasLayer = Writes && Name.contains("_array");
  for (unsigned Axis = 0; Axis != Axes + HasLayer; ++Axis) {
    // The layers are on the third axis.
    Value *Size =
        B.CreateCall(Query, {Image, B.getInt32(Axis < Axes ? Axis : 2)});
    Writer.probe(Call,
                 {ProbeKind::Texel, 0, Axis,
                  isa<Argument>(Image) ? Pointers.findName(Image) : ""},
                 At->getType()->isVectorTy() ? B.CreateExtractElement(At, Axis)
                                             : At,
                 Size);
  }
}

void Prober::probeCall(CallInst &Call) {
  StringRef Name = getCalleeName(Call);
  if (Name == UnsetMarker) {
    Unset.set(&Call, Constant::getAllOnesValue(Call.getType()));
    HasUnsetVariables |= any_of(
        Call.users(), [](const User *By) { return !isa<MemSetInst>(By); });
  } else if (Name == ProbeMarker) {
    probeMarker(Call);
  } else if (Name.contains("write_image") || Name.contains("read_image")) {
    probeImage(Call);
  } else {
    Unset.propagate(Call);
  }
}

void Prober::visit(Instruction &I) {
  if (I.getType()->isPointerTy())
    Pointers.follow(I);
  if (MergedLoads.contains(&I))
    return;
  auto *Load = dyn_cast<LoadInst>(&I);
  auto *Store = dyn_cast<StoreInst>(&I);
  if (Load && Load->isAtomic())
    probeAtomic(I, Load->getPointerOperand(), nullptr);
  else if (Load)
    probeLoad(*Load);
  else if (Store && Store->isAtomic())
    probeAtomic(I, Store->getPointerOperand(), Store->getValueOperand());
  else if (Store)
    probeStore(*Store);
  else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    probeAtomic(I, I.getOperand(0), I.getOperand(I.getNumOperands() - 1));
  else if (auto *Block = dyn_cast<MemIntrinsic>(&I))
    probeBlock(*Block);
  else if (auto *Call = dyn_cast<CallInst>(&I))
    probeCall(*Call);
  else if (isa<BranchInst, SwitchInst>(I))
    requireSet(I, ProbeKind::Branch, I.getOperand(0));
  else
    Unset.propagate(I);
}

void Prober::run(ArrayRef<Instruction *> Original) {
  for (Instruction *I : Original)
    if (auto *Store = dyn_cast<StoreInst>(I))
      MergedLoads.insert(findMergedLoad(*Store));
    else if (isIdleLoad(*I))
      MergedLoads.insert(I);
  for (Instruction *I : Original)
    visit(*I);
  Unset.finish();
  Pointers.finish();
  for (CallInst *Marker : collect<CallInst>(
           F, [](CallInst &Call) { return isCallOf(&Call, UnsetMarker); }))
    replaceAndErase(*Marker, Constant::getNullValue(Marker->getType()));
}

void clover::probeKernel(Function &Kernel, ProbeWriter &Writer) {
  SmallVector<Instruction *> Original;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel))
    append_range(Original, make_pointer_range(*Block));
  Prober(Kernel, Writer).run(Original);
}
