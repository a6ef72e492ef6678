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
#include "CloverTransforms.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::clover;

/// This leaves room for the other values.
constexpr uint64_t MaxBytesInGPRs = 256ULL * 4;
constexpr uint64_t MaxScratchBytes = 16ULL * MaxIndexedScratchElements;

/// Returns where the array ends if it is placed after \p End.
static uint64_t append(uint64_t End, const AllocaInst *Array,
                       uint64_t *Start = nullptr) {
  End = alignTo(End, std::max(Array->getAlign(), Align(4)));
  if (Start)
    *Start = End;
  uint64_t Size = *Array->getAllocationSize(Array->getDataLayout());
  return alignTo(End + std::min<uint64_t>(Size, UINT32_MAX), 4);
}

static uint64_t append(uint64_t End, ArrayRef<AllocaInst *> Arrays) {
  for (const AllocaInst *Array : Arrays)
    End = append(End, Array);
  return End;
}

unsigned PrivateMemory::chooseBank(ArrayRef<AllocaInst *> Arrays) const {
  unsigned Emptiest = 0;
  uint64_t Total = 0;
  for (unsigned Channel = 0; Channel != ScratchBank; ++Channel) {
    Total += Banks[Channel].Bytes;
    if (Banks[Channel].Bytes <= Banks[Emptiest].Bytes)
      Emptiest = Channel;
  }
  uint64_t End = append(Banks[Emptiest].Bytes, Arrays);
  return End <= MaxBytesInChannel &&
                 Total - Banks[Emptiest].Bytes + End <= MaxBytesInGPRs
             ? Emptiest
             : ScratchBank;
}

PrivateMemory::PrivateMemory(Function &F, ArrayRef<Value *> Pointers) {
  SmallVector<AllocaInst *> Arrays = collect<AllocaInst>(F);
  DenseMap<const Value *, unsigned> Numbers;
  for (const AllocaInst *Array : Arrays)
    Numbers.try_emplace(Array, Numbers.size());

  // All that one pointer may reach must be in one bank.
  IntEqClasses Together(Arrays.size() + Pointers.size());
  for (auto [N, Pointer] : enumerate(Pointers)) {
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
    if (!all_of(Objects, IsaPred<AllocaInst, UndefValue>))
      Objects.assign(Arrays.begin(), Arrays.end());
    for (const Value *Object : make_filter_range(Objects, IsaPred<AllocaInst>))
      Together.join(Arrays.size() + N, Numbers[Object]);
  }
  Together.compress();
  std::vector<std::pair<unsigned, std::vector<AllocaInst *>>> Classes(
      Together.getNumClasses());
  for (auto [N, Class] : enumerate(Classes))
    Class.first = N;
  for (auto [N, Array] : enumerate(Arrays))
    Classes[Together[N]].second.push_back(Array);
  stable_sort(Classes, [](auto &X, auto &Y) {
    return append(0, X.second) < append(0, Y.second);
  });

  std::vector<unsigned> BankOfClass(Classes.size());
  for (const auto &[Class, Members] : Classes) {
    Bank &Home = Banks[BankOfClass[Class] = chooseBank(Members)];
    Home.Bytes = append(Home.Bytes, Members);
    append_range(Home.Arrays, Members);
  }
  for (auto [N, Pointer] : enumerate(Pointers))
    BankOfPointer[Pointer] = BankOfClass[Together[Arrays.size() + N]];
  if (Banks[ScratchBank].Bytes > MaxScratchBytes)
    reportError(F, "kernel '" + F.getName() + "' has " +
                       Twine(Banks[ScratchBank].Bytes) +
                       " bytes of private arrays; the limit is " +
                       Twine(MaxScratchBytes));
}

Operation PrivateMemory::describe(unsigned Bank, bool IsWrite) const {
  bool IsDense = Bank == ScratchBank && isScratchDense();
  uint32_t Elements =
      std::max<uint64_t>(divideCeil(Banks[Bank].Bytes, IsDense ? 16 : 4), 1);
  if (Bank == ScratchBank)
    return {IsWrite ? Operation::WriteScratch : Operation::ReadScratch, 0,
            Elements, 0, AliasesScratch};
  return {IsWrite ? Operation::WriteIndexed : Operation::ReadIndexed, Bank,
          Elements};
}

Value *PrivateMemory::readDword(Builder &B, const Value *Pointer,
                                Value *Address) const {
  unsigned Bank = BankOfPointer.at(Pointer);
  Value *Offset = B.CreateSub(Address, B.getInt32(getBase(Bank)));
  if (Bank != ScratchBank || !isScratchDense())
    return B.createOperation(describe(Bank, false), B.CreateLShr(Offset, 2),
                             1)[0];

  Bits Element =
      B.createOperation(describe(Bank, false), B.CreateLShr(Offset, 4), 4);
  Value *Dword = Element[0];
  for (unsigned N = 1; N != Element.size(); ++N)
    Dword = B.CreateSelect(
        B.CreateICmpEQ(B.CreateAnd(Offset, 12), B.getInt32(4 * N)), Element[N],
        Dword);
  return Dword;
}

void PrivateMemory::writeDword(Builder &B, const Value *Pointer, Value *Address,
                               Value *Dword) const {
  unsigned Bank = BankOfPointer.at(Pointer);
  Value *Offset = B.CreateSub(Address, B.getInt32(getBase(Bank)));
  bool IsDense = Bank == ScratchBank && isScratchDense();
  Bits Sources = {B.CreateLShr(Offset, IsDense ? 4 : 2)};
  if (!IsDense)
    Sources.push_back(Dword);
  else
    for (auto [N, Old] :
         enumerate(B.createOperation(describe(Bank, false), Sources[0], 4)))
      Sources.push_back(B.CreateSelect(
          B.CreateICmpEQ(B.CreateAnd(Offset, 12), B.getInt32(4 * N)), Dword,
          Old));
  B.createOperation(describe(Bank, true), Sources);
}

void PrivateMemory::finish() {
  for (auto [N, Home] : enumerate(Banks)) {
    uint64_t End = 0;
    for (AllocaInst *Array : Home.Arrays) {
      uint64_t Start = 0;
      End = append(End, Array, &Start);
      Builder B(Array);
      replaceAndErase(*Array, B.CreateIntToPtr(B.getInt32(getBase(N) + Start),
                                               Array->getType()));
    }
  }
}
