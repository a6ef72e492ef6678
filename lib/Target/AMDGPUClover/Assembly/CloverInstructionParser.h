//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Turns one line of assembly into the words of an instruction.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERINSTRUCTIONPARSER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERINSTRUCTIONPARSER_H

#include "AMDGPUClover/ISA/Program.h"
#include "CloverStatement.h"

namespace llvm::clover {

/// The address of Symbol plus Value, or Value alone.
struct Literal {
  const MCSymbol *Symbol = nullptr;
  uint32_t Value = 0;

  bool operator==(const Literal &Other) const {
    return Symbol == Other.Symbol && Value == Other.Value;
  }
};

/// A source whose bits depend on its bundle or on its clause.
struct OpenSource {
  SMLoc Loc;
  /// Which of the instruction's sources it is.
  unsigned Position = 0;
  /// Without one, it is an element of a constant buffer.
  std::optional<Literal> Number;
  std::optional<unsigned> LiteralChannel;
  unsigned Buffer = 0;
  unsigned Element = 0;
};

/// The words lack addresses, counts, and what the other members stand for.
struct ParsedInst {
  enum KindType { Control, ALU, Fetch };

  KindType Kind = Control;
  SMLoc Loc;
  std::array<uint32_t, 4> Words = {};

  const r600::isa::CfInfo *Flow = nullptr;
  r600::isa::CfOp FlowOp = r600::isa::CfOp::NOP;
  bool EndsProgram = false;
  const MCExpr *Target = nullptr;
  /// Those that the line lists, if it does.
  std::optional<r600::isa::ConstantWindows> Windows;

  unsigned Slot = 0;
  bool JoinsBundle = false;
  bool HasChannel = false;
  bool HasBankSwizzle = false;
  SmallVector<OpenSource, 1> Sources;

  /// Adds to the 13 bits of a source.
  void addSourceBits(unsigned Position, uint32_t Bits);
};

/// \p First is the statement's first token, which has been taken.
ParsedInst parseInstruction(const AsmToken &First, Statement &S,
                            const r600::isa::Chip &Chip);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERINSTRUCTIONPARSER_H
