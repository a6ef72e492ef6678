//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gives private arrays a home: GPRs while there is room, and scratch memory
/// after that.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERPRIVATEMEMORY_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERPRIVATEMEMORY_H

#include "CloverBuilder.h"

namespace llvm::clover {

class PrivateMemory {
public:
  /// \p Pointers are those of all the private loads and stores.
  PrivateMemory(Function &F, ArrayRef<Value *> Pointers);

  /// \p Address is a multiple of four, and derives from \p Pointer.
  Value *readDword(Builder &B, const Value *Pointer, Value *Address) const;
  void writeDword(Builder &B, const Value *Pointer, Value *Address,
                  Value *Dword) const;

  /// Replaces the arrays by their addresses.
  void finish();

private:
  /// One channel of the GPRs, or scratch memory.
  struct Bank {
    std::vector<AllocaInst *> Arrays;
    uint64_t Bytes = 0;
  };
  static constexpr unsigned ScratchBank = 4;

  /// The banks' addresses differ, so that pointers compare as they should.
  static uint32_t getBase(unsigned Bank) { return (Bank + 1) << 24; }
  unsigned chooseBank(ArrayRef<AllocaInst *> Arrays) const;
  /// Past 16 KiB, an index cannot reach an element for each dword.
  bool isScratchDense() const {
    return Banks[ScratchBank].Bytes > 4ULL * MaxIndexedScratchElements;
  }
  Operation describe(unsigned Bank, bool IsWrite) const;

  std::array<Bank, ScratchBank + 1> Banks;
  DenseMap<const Value *, unsigned> BankOfPointer;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERPRIVATEMEMORY_H
