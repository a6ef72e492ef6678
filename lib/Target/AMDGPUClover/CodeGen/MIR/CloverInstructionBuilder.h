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

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERINSTRUCTIONBUILDER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERINSTRUCTIONBUILDER_H

#include "AMDGPUClover/CodeGen/IR/CloverIssueRules.h"
#include "CloverMIR.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

namespace llvm {

class R600InstrInfo;

namespace clover {

/// The instructions are not yet in any block.
class InstructionBuilder {
public:
  InstructionBuilder(const Kernel &K, const SymbolTable &Symbols,
                     MachineFunction &MF);

  MachineInstrBuilder create(unsigned Opcode,
                             const DILocation *Loc = nullptr) const;
  /// The slots of each bundle, and then its literals.
  std::vector<MachineInstr *> buildALUClause(ArrayRef<Inst> Clause,
                                             const ClauseUsage &Usage) const;
  MachineInstr *buildFetch(const Inst &I) const;
  MachineInstr *buildExport(const Inst &I) const;

private:
  /// What the sources of a bundle are found in.
  struct Context {
    ArrayRef<uint32_t> Windows;
    ArrayRef<Inst> Previous;
    BundleConstants Constants;
    Swizzles Order;
  };

  /// The register that holds the first of these that is a value, or R0.
  MCRegister getWholeRegister(ArrayRef<Operand> Sources) const;
  MCRegister getWholeRegister(ArrayRef<ValueID> Results) const;
  MCRegister getSourceRegister(const Operand &Source, const Context &C) const;
  MCRegister getResultRegister(const Inst &I, unsigned Part,
                               bool &Writes) const;
  MachineInstr *buildSlot(const Inst &I, unsigned Part, bool IsLast,
                          const Context &C) const;
  void buildBundle(ArrayRef<Inst> Bundle, Context &C,
                   std::vector<MachineInstr *> &Body) const;
  void addResultSelectors(MachineInstrBuilder &MIB, const Inst &I) const;
  std::pair<unsigned, unsigned> getScratchRange(const Inst &I) const;

  const Kernel &K;
  const SymbolTable &Symbols;
  MachineFunction &MF;
  const R600InstrInfo &TII;
  /// Whether anything waits for the writes.
  bool Acknowledges = false;
};

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERINSTRUCTIONBUILDER_H
