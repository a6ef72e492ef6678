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
/// after that. Arrays that are never live together share their storage.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERPRIVATEMEMORY_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERPRIVATEMEMORY_H

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverArrayLifetimes.h"

namespace llvm::clover {

class PrivateMemory {
public:
  /// Takes all the private loads and stores. Removes the lifetime markers.
  PrivateMemory(Function &F, ArrayRef<Instruction *> Accesses, unsigned GPRs);

  /// An access that is aligned to its size.
  struct Piece {
    /// What the address derives from.
    const Value *Pointer;
    Value *Address;
    Align Alignment;
  };

  /// The most that one access through \p Pointer can take.
  unsigned getMaxBytes(const Value *Pointer) const {
    return BankOfPointer.at(Pointer) == ScratchBank ? 16 : 4;
  }
  Bits read(Builder &B, const Piece &P, unsigned NumDwords) const;
  /// With \p Mask, only those bits of the one dword change.
  void write(Builder &B, const Piece &P, ArrayRef<Value *> Dwords,
             Value *Mask) const;

  /// Replaces the arrays by their addresses.
  void finish();

private:
  struct Placed {
    uint64_t Start, End;
    AllocaInst *Array;
  };
  /// One channel of the GPRs, or scratch memory.
  struct Bank {
    /// By their start.
    std::vector<Placed> Arrays;
    uint64_t Bytes = 0;

    void add(AllocaInst *Array, Align Least, const ArrayLifetimes &Lifetimes);
  };
  static constexpr unsigned ScratchBank = 4;

  /// The banks' addresses differ, so that pointers compare as they should.
  static uint32_t getBase(unsigned Bank) { return (Bank + 1) << 24; }
  unsigned place(ArrayRef<AllocaInst *> Arrays, const ArrayLifetimes &Lifetimes,
                 unsigned GPRs);
  Operation describe(unsigned Bank, bool IsWrite) const;
  /// Which element a piece is in, and which dword of that it starts at.
  std::pair<Value *, Value *> locate(Builder &B, const Piece &P) const;

  std::array<Bank, ScratchBank + 1> Banks;
  DenseMap<const Value *, unsigned> BankOfPointer;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_LOWER_CLOVERPRIVATEMEMORY_H
