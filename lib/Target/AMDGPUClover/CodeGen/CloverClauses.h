//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Turns scheduled and allocated instructions into the backend's own.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERCLAUSES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERCLAUSES_H

#include "CloverBundle.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

namespace llvm::clover {

/// The instructions are not yet in any block.
class InstructionBuilder {
public:
  InstructionBuilder(const KernelCode &K, MachineFunction &MF);

  MachineInstrBuilder create(unsigned Opcode, const DebugLoc &Loc = {}) const;
  /// Appends the slots of a bundle, then its literals.
  void buildBundle(ArrayRef<Inst> Bundle, Windows &Locked,
                   std::vector<MachineInstr *> &Clause) const;
  MachineInstr *buildFetch(const Inst &I) const;
  MachineInstr *buildExport(const Inst &I) const;

  /// The register that holds the first of \p Sources that is a value, or 0.
  unsigned getGPR(ArrayRef<Operand> Sources) const;
  unsigned getGPR(ArrayRef<ValueID> Results) const;

private:
  MCRegister getSourceRegister(const Operand &Source, Windows &Locked,
                               SmallVectorImpl<Operand> &Literals) const;
  MCRegister getResultRegister(const Inst &I, unsigned Part,
                               bool &Writes) const;
  MachineInstr *buildSlot(const Inst &I, unsigned Part, bool IsLast,
                          Windows &Locked,
                          SmallVectorImpl<Operand> &Literals) const;
  unsigned getChannel(const Operand &Source) const {
    return Source.isValue() ? K.Values[Source.Number].Channel.value_or(0) : 0;
  }
  void addResultSelectors(MachineInstrBuilder &MIB, const Inst &I) const;

  const KernelCode &K;
  MachineFunction &MF;
  /// Whether anything waits for the writes.
  bool Acknowledges = false;
  /// The dword that each spill takes of its element.
  DenseMap<unsigned, unsigned> SpillChannels;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERCLAUSES_H
