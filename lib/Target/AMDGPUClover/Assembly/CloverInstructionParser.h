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

/// Reads what ISA/Disassembler.cpp prints, into \p I.
class InstructionParser {
public:
  InstructionParser(Statement &S, const Chip &C, ParsedInst &I)
      : S(S), C(C), I(I) {}

  /// \p First is the statement's first token, which has been taken.
  void parse(const AsmToken &First);

private:
  struct Register {
    unsigned Number = 0;
    bool IsRelative = false;
    /// Three bits for each letter after the dot.
    uint32_t Selectors = 0;
  };

  void set(unsigned Word, r600::Field F, uint32_t Value) {
    I.Words[Word] = (I.Words[Word] & ~F(F.max())) | F(Value);
  }
  void parseField(unsigned Word, r600::Field F, uint32_t Bias = 0) {
    set(Word, F, S.value().number(Bias, F.max() + Bias, "a number") - Bias);
  }
  void comma() { S.expect(AsmToken::Comma, "',' and another operand"); }

  uint32_t parseSelectors(SMLoc Loc, StringRef Text, size_t Count);
  Register parseRegister(SMLoc Loc, StringRef Name, size_t Letters,
                         bool MayBeRelative = false);
  Register parseRegister(size_t Letters) {
    SMLoc Loc = S.loc();
    return parseRegister(Loc, S.identifier(), Letters);
  }
  unsigned parseNumbered(SMLoc Loc, StringRef Name, StringRef Prefix,
                         unsigned Most);

  Literal parseLiteral();
  uint32_t parseSourceValue(unsigned Position);
  void parseSource(unsigned Position, const r600::isa::AluInfo &Info,
                   bool IsOp2);
  void parseResult(r600::isa::AluOp Op, const r600::isa::AluInfo &Info,
                   bool IsOp2);
  bool parseALUModifier(StringRef Name, r600::isa::AluOp Op, bool IsOp2);
  void parseALU(SMLoc SlotLoc, StringRef Slot);

  std::optional<Register> parseScratchElement(unsigned Word, r600::Field Base);
  void parseBufferFetch();
  void parseScratchRead();
  void parseTextureFetch();
  void parseFetch(r600::isa::FetchOp Op);

  void parseWindows();
  void parseExport();
  void parseControl(r600::isa::CfOp Op);

  Statement &S;
  const Chip &C;
  ParsedInst &I;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERINSTRUCTIONPARSER_H
