//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Places private arrays, and reads and writes their dwords.
//
//===----------------------------------------------------------------------===//

#include "CloverPrivateMemory.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::clover;

constexpr uint64_t MaxScratchBytes = 16ULL * MaxIndexedScratchElements;

static uint64_t getBytes(const AllocaInst *Array) {
  uint64_t Size = *Array->getAllocationSize(Array->getDataLayout());
  return alignTo(std::min<uint64_t>(Size, UINT32_MAX), 4);
}

/// Takes the first gap between the arrays that are live with it.
void PrivateMemory::Bank::add(AllocaInst *Array, Align Least,
                              const ArrayLifetimes &Lifetimes) {
  uint64_t Start = 0, Size = getBytes(Array);
  for (const Placed &Other : Arrays) {
    if (Other.Start >= Start + Size)
      break;
    if (Other.End > Start && Lifetimes.overlap(Array, Other.Array))
      Start = alignTo(Other.End, std::max(Array->getAlign(), Least));
  }
  Arrays.insert(partition_point(
                    Arrays, [&](const Placed &P) { return P.Start <= Start; }),
                {Start, Start + Size, Array});
  Bytes = std::max(Bytes, Start + Size);
}

/// Prefers the channel that takes the fewest new registers, and among those the
/// one that grows the least.
unsigned PrivateMemory::place(ArrayRef<AllocaInst *> Arrays,
                              const ArrayLifetimes &Lifetimes, unsigned GPRs) {
  // These leave room for the other values.
  uint64_t MaxInChannel =
      std::min<uint64_t>(MaxBytesInChannel, (GPRs - 7) * 4ULL);
  uint64_t MaxInAll = (GPRs + 4) * 8ULL;
  auto With = [&](Bank Home, bool IsScratch) {
    // There, an offset into an aligned array tells the dword in its element.
    for (AllocaInst *Array : Arrays)
      Home.add(Array, Align(IsScratch && getBytes(Array) >= 16 ? 16 : 4),
               Lifetimes);
    return Home;
  };
  uint64_t Total = 0, Longest = 0;
  for (const Bank &Channel : drop_end(Banks)) {
    Total += Channel.Bytes;
    Longest = std::max(Longest, Channel.Bytes);
  }
  unsigned Best = ScratchBank;
  std::pair<uint64_t, uint64_t> LeastCost = {MaxInChannel, UINT64_MAX};
  for (unsigned Channel : reverse(seq(ScratchBank))) {
    uint64_t Bytes = With(Banks[Channel], false).Bytes;
    std::pair Cost(std::max(Bytes, Longest), Bytes - Banks[Channel].Bytes);
    if (Cost < LeastCost && Total + Cost.second <= MaxInAll) {
      Best = Channel;
      LeastCost = Cost;
    }
  }
  Banks[Best] = With(std::move(Banks[Best]), Best == ScratchBank);
  return Best;
}

PrivateMemory::PrivateMemory(Function &F, ArrayRef<Instruction *> Accesses,
                             unsigned GPRs) {
  SmallVector<AllocaInst *> Arrays = collect<AllocaInst>(F);
  ArrayLifetimes Lifetimes(F, Arrays);
  DenseMap<const Value *, unsigned> Numbers;
  for (const AllocaInst *Array : Arrays)
    Numbers.try_emplace(Array, Numbers.size());

  // All that one pointer may reach must be in one bank.
  IntEqClasses Together(Arrays.size() + Accesses.size());
  for (auto [N, Access] : enumerate(Accesses)) {
    SmallVector<const Value *> Objects =
        getObjects(getLoadStorePointerOperand(Access));
    if (!all_of(Objects, IsaPred<AllocaInst, UndefValue>))
      Objects.assign(Arrays.begin(), Arrays.end());
    for (const Value *Object :
         make_filter_range(Objects, IsaPred<AllocaInst>)) {
      Together.join(Arrays.size() + N, Numbers[Object]);
      Lifetimes.addAccess(cast<AllocaInst>(Object), Access);
    }
  }
  Together.compress();
  std::vector<std::vector<AllocaInst *>> Classes(Together.getNumClasses());
  for (auto [N, Array] : enumerate(Arrays))
    Classes[Together[N]].push_back(Array);
  SmallVector<std::pair<uint64_t, unsigned>> Order;
  for (auto [Class, Members] : enumerate(Classes))
    Order.emplace_back(sum_of(map_range(Members, getBytes), uint64_t(0)),
                       Class);
  sort(Order);

  std::vector<unsigned> BankOfClass(Classes.size());
  for (auto [Bytes, Class] : Order)
    BankOfClass[Class] = place(Classes[Class], Lifetimes, GPRs);
  for (auto [N, Access] : enumerate(Accesses))
    BankOfPointer[getLoadStorePointerOperand(Access)] =
        BankOfClass[Together[Arrays.size() + N]];
  for (const Placed &P : Banks[ScratchBank].Arrays)
    P.Array->setAlignment(
        commonAlignment(std::max(P.Array->getAlign(), Align(16)), P.Start));
  for (LifetimeIntrinsic *Marker : collect<LifetimeIntrinsic>(F))
    Marker->eraseFromParent();

  if (Banks[ScratchBank].Bytes > MaxScratchBytes)
    reportLimit(F, "kernel '" + F.getName() + "' has " +
                       Twine(Banks[ScratchBank].Bytes) +
                       " bytes of private arrays; the limit is " +
                       Twine(MaxScratchBytes));
}

Operation PrivateMemory::describe(unsigned Bank, bool IsWrite) const {
  uint32_t Elements = std::max<uint64_t>(
      divideCeil(Banks[Bank].Bytes, Bank == ScratchBank ? 16 : 4), 1);
  if (Bank == ScratchBank)
    return {IsWrite ? Opcode::WriteScratch : Opcode::ReadScratch, 0, Elements,
            0, Memory::Scratch};
  return {IsWrite ? Opcode::WriteIndexed : Opcode::ReadIndexed, Bank, Elements,
          0, Memory::getIndexed(Bank)};
}

std::pair<Value *, Value *> PrivateMemory::locate(Builder &B,
                                                  const Piece &P) const {
  unsigned Bank = BankOfPointer.at(P.Pointer);
  Value *Offset = B.CreateSub(P.Address, B.getInt32(getBase(Bank)));
  if (Bank != ScratchBank)
    return {B.CreateLShr(Offset, 2), B.getInt32(0)};
  KnownBits Low =
      computeKnownBits(P.Address, B.getDataLayout()).extractBits(2, 2);
  Value *Dword = P.Alignment >= 16 ? B.getInt32(0)
                 : Low.isConstant()
                     ? B.getInt32(Low.getConstant().getZExtValue())
                     : B.CreateAnd(B.CreateLShr(Offset, 2), 3);
  return {B.CreateLShr(Offset, 4), Dword};
}

/// Returns dword \p First + \p N of \p Element. \p First is a multiple of
/// \p Stride.
static Value *pick(Builder &B, ArrayRef<Value *> Element, Value *First,
                   unsigned N, unsigned Stride) {
  Value *Picked = Element[N];
  for (unsigned Start = Stride; Start + N < Element.size(); Start += Stride)
    Picked = B.CreateSelect(B.CreateICmpEQ(First, B.getInt32(Start)),
                            Element[Start + N], Picked);
  return Picked;
}

Bits PrivateMemory::read(Builder &B, const Piece &P, unsigned NumDwords) const {
  auto [Index, First] = locate(B, P);
  Bits Element = B.createOperation(describe(BankOfPointer.at(P.Pointer), false),
                                   Index, getMaxBytes(P.Pointer) / 4);
  Bits Dwords;
  for (unsigned N = 0; N != NumDwords; ++N)
    Dwords.push_back(pick(B, Element, First, N, NumDwords));
  return Dwords;
}

/// The mask of a write is fixed in the instruction. Where the address decides
/// which dwords change, the others are read and written back.
void PrivateMemory::write(Builder &B, const Piece &P, ArrayRef<Value *> Dwords,
                          Value *Mask) const {
  unsigned Bank = BankOfPointer.at(P.Pointer);
  auto [Index, First] = locate(B, P);
  unsigned Size = getMaxBytes(P.Pointer) / 4;
  Value *Unchanged = PoisonValue::get(B.getInt32Ty());
  Bits Element = Mask || !isa<Constant>(First)
                     ? B.createOperation(describe(Bank, false), Index, Size)
                     : Bits(Size, Unchanged);
  Bits New(Dwords);
  if (Mask)
    New[0] = B.CreateOr(
        New[0], B.CreateAnd(pick(B, Element, First, 0, 1), B.CreateNot(Mask)));

  Bits Sources = {Index};
  for (auto [N, Old] : enumerate(Element)) {
    Value *IsWritten =
        B.CreateICmpEQ(First, B.getInt32(alignDown(N, New.size())));
    Sources.push_back(B.CreateSelect(IsWritten, New[N % New.size()],
                                     isa<Constant>(First) ? Unchanged : Old));
  }
  B.createOperation(describe(Bank, true), Sources);
}

void PrivateMemory::finish() {
  for (auto [N, Home] : enumerate(Banks))
    for (const Placed &P : Home.Arrays) {
      Builder B(P.Array);
      replaceAndErase(*P.Array,
                      B.CreateIntToPtr(B.getInt32(getBase(N) + P.Start),
                                       P.Array->getType()));
    }
}
