//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lays out the code of one kernel, checks it and emits it.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERKERNELASSEMBLER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERKERNELASSEMBLER_H

#include "AMDGPUClover/Format/Executable.h"
#include "CloverInstructionParser.h"
#include "llvm/MC/MCDwarf.h"

namespace llvm::clover {

/// The layout is the compiler's: control flow, the clauses of fetches, and then
/// the ALU clauses. Each method that returns a bool returns true after an
/// error.
class KernelAssembler {
public:
  KernelAssembler(MCAsmParser &Parser, const Chip &Chip)
      : Parser(Parser), Chip(Chip) {}

  // A label and a source line belong to the next instruction, and move with it.
  bool addLabel(MCSymbol *Label, SMLoc Loc);
  /// Takes the line of the last .loc, if nothing has yet.
  void takeSourceLine();
  bool add(ParsedInst I);

  /// Also notes in \p K what the code needs of the driver.
  bool finish(KernelDescriptor &K, SMLoc End);
  /// Defines the labels in its place, lest their uses be errors too.
  void abandon();

private:
  struct Notes {
    SmallVector<MCSymbol *, 1> Labels;
    SmallVector<MCDwarfLoc, 1> Lines;
  };
  struct Line : ParsedInst {
    Notes Before;
  };
  struct Step : Line {
    std::vector<Line> Clause;
  };
  /// What is known of a dword of the code besides its value.
  struct Origin {
    const Line *From;
    bool IsFirst;
    const MCSymbol *Addend;
  };

  void append(const Line &L, unsigned Dwords);
  bool resolveTarget(Step &Branch);
  bool lockConstants(Step &Head, const r600::isa::ConstantWindows &Extended);
  bool layOutBundle(MutableArrayRef<Line> Bundle);
  bool layOutClause(Step &Head);
  bool layOut();
  bool report(const r600::Fault &F);
  void chooseBankSwizzles(r600::isa::Bundle &B, const r600::isa::CfInst &Cf);
  bool check(KernelDescriptor &K);
  void emitNotes(const Notes &N);

  MCAsmParser &Parser;
  const Chip &Chip;
  std::vector<Step> Steps;
  Notes Pending;
  /// The step that each label names, if it names one.
  DenseMap<const MCSymbol *, std::optional<uint32_t>> Labels;
  std::vector<support::ulittle32_t> Code;
  std::vector<Origin> Origins;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERKERNELASSEMBLER_H
