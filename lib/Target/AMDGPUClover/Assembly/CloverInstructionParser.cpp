//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads registers and control flow, and tells the kinds of instruction apart.
//
//===----------------------------------------------------------------------===//

#include "CloverInstructionParser.h"
#include "AMDGPUClover/ISA/Disassembler.h"
#include "AMDGPUClover/ISA/Encoding.h"
#include "CloverMnemonics.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::isa;
using namespace r600::isa::encoding;

/// \p Text is a dot and letters. A lone letter must be a channel.
uint32_t InstructionParser::parseSelectors(SMLoc Loc, StringRef Text,
                                           size_t Count) {
  bool IsValid = Count == 0 ? Text.empty()
                            : Text.consume_front(".") && Text.size() == Count;
  uint32_t Selectors = 0;
  for (auto [N, Letter] : enumerate(Text.take_front(Count))) {
    size_t Selector = SelectorNames.find(toLower(Letter));
    IsValid &= Selector < (Count == 1 ? 4 : 8) && Letter != '?';
    Selectors |= (Selector & 7) << (3 * N);
  }
  if (!IsValid)
    S.fail(Loc, Count == 0   ? "expected a register without a channel"
                : Count == 1 ? "expected one channel: .x, .y, .z or .w"
                             : "expected a dot and four of x, y, z, w, 0, 1 "
                               "and _");
  return IsValid ? Selectors : 0;
}

unsigned InstructionParser::parseNumbered(SMLoc Loc, StringRef Name,
                                          StringRef Prefix, unsigned Most) {
  unsigned Number = 0;
  if (Name.consume_front_insensitive(Prefix) &&
      !Name.getAsInteger(10, Number) && Number <= Most)
    return Number;
  S.fail(Loc, "expected one of " + Prefix + "0 to " + Prefix + Twine(Most));
  return 0;
}

InstructionParser::Register
InstructionParser::parseRegister(SMLoc Loc, StringRef Name, size_t Letters,
                                 bool MayBeRelative) {
  Register R;
  StringRef Suffix = Name.substr(Name.find('.'));
  R.IsRelative = MayBeRelative && Name.equals_insensitive("R") &&
                 S.accept(AsmToken::LBrac);
  if (R.IsRelative) {
    R.Number = S.number(0, NumGprNames - 1, "a register's number");
    if (!S.accept(AsmToken::Plus) || !S.identifier().equals_insensitive("AR") ||
        !S.accept(AsmToken::RBrac))
      S.fail(Loc, "expected R[NUMBER+AR]");
    Suffix = S.identifier();
  } else {
    R.Number =
        parseNumbered(Loc, Name.drop_back(Suffix.size()), "R", NumGprNames - 1);
  }
  R.Selectors = parseSelectors(Loc, Suffix, Letters);
  return R;
}

void InstructionParser::parseWindows() {
  I.Windows.emplace();
  for (ConstantWindow &W : MutableArrayRef(*I.Windows).take_front(2)) {
    SMLoc Loc = S.loc();
    if (StringRef Name = S.identifier(); Name != "_") {
      W.Buffer = parseNumbered(Loc, Name, "CB", cf_alu::BankA.max());
      S.expect(AsmToken::LBrac, "'['");
      W.First = S.number(0, cf_alu::LineA1.max() * 16, "an element");
      int64_t Size =
          S.value().number(0, UINT16_MAX, "an element") + 1 - W.First;
      S.expect(AsmToken::RBrac, "']'");
      if (W.First % 16 != 0 || (Size != 16 && Size != 32))
        S.fail(Loc, "a window is one or two whole lines of 16 elements");
      W.Size = Size;
    }
    if (&W != I.Windows->data() || !S.accept(AsmToken::Comma))
      break;
  }
}

void InstructionParser::parseControl(CfOp Op) {
  I.FlowOp = Op;
  I.Flow = describe(Op);
  I.EndsProgram = Op == CfOp::END;
  bool IsCayman = C.has(Chip::Cayman);
  if (I.Flow->Chips == (IsCayman ? CfInfo::Evergreen : CfInfo::Cayman))
    return S.fail(I.Loc, Twine(C.Name) + " has no " + I.Flow->Name +
                             (I.EndsProgram ? "; write 'NOP END'" : ""));
  I.Words[1] = cf::Barrier1(1);
  if (I.Flow->Kind == CfInfo::Alu || Op == CfOp::ALU_EXTENDED) {
    set(1, cf_alu::Inst1, uint32_t(Op));
    if (S.hasMore())
      parseWindows();
    return;
  }

  set(1, cf::Inst1, uint32_t(Op));
  bool IsBranch = I.Flow->Kind == CfInfo::Branch;
  bool IsExport =
      I.Flow->Kind == CfInfo::Rat || I.Flow->Kind == CfInfo::Scratch;
  if (IsBranch)
    I.Target = S.expression();
  if (IsExport)
    parseExport();
  S.modifiers([&](StringRef Name) {
    if (Name == "POP" && IsBranch) {
      parseField(1, cf::PopCount1);
    } else if (Name == "ACK" && IsExport) {
      set(0, cf_export::Ack, 1);
      set(1, cf_export::Mark1, 1);
    } else if (Name == "END" && !IsBranch) {
      if (IsCayman)
        S.fail(I.Loc,
               Twine("on ") + C.Name + ", END is an instruction of its own");
      set(1, cf::EndOfProgram1, 1);
      I.EndsProgram = true;
    } else {
      return false;
    }
    return true;
  });
}

void InstructionParser::parse(const AsmToken &First) {
  I.Loc = First.getLoc();
  StringRef Name = First.getString();
  I.JoinsBundle = First.is(AsmToken::Pipe);
  if (SMLoc Loc = S.loc(); I.JoinsBundle)
    parseALU(Loc, S.identifier());
  else if (S.is(AsmToken::Colon))
    parseALU(I.Loc, Name);
  else if (std::optional<CfOp> Op = lookUp(CfMnemonics, Name))
    parseControl(*Op);
  else if (std::optional<FetchOp> Op = lookUp(FetchMnemonics, Name))
    parseFetch(*Op);
  else if (lookUp(AluMnemonics, Name))
    S.fail(I.Loc, "an ALU instruction needs a slot, as in 'x: " + Name + "'");
  else
    S.fail(I.Loc, describeUnknown(Name, CfMnemonics, FetchMnemonics));
}
