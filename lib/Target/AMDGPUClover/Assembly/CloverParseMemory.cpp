//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads a fetch, or the operands of a write to memory.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/ISA/Encoding.h"
#include "AMDGPUClover/ISA/Formats.h"
#include "CloverInstructionParser.h"
#include "CloverMnemonics.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::isa;
using namespace r600::isa::encoding;

/// Returns the register that holds the index, if there is one.
std::optional<InstructionParser::Register>
InstructionParser::parseScratchElement(unsigned Word, r600::Field Base) {
  if (SMLoc Loc = S.loc(); !S.identifier().equals_insensitive("SCRATCH") ||
                           !S.accept(AsmToken::LBrac))
    S.fail(Loc, "expected SCRATCH[ELEMENT] or SCRATCH[ELEMENT+REGISTER]");
  set(Word, Base, S.number(0, Base.max(), "an element"));
  std::optional<Register> Index;
  if (S.accept(AsmToken::Plus))
    Index = parseRegister(1);
  S.expect(AsmToken::RBrac, "']'");
  return Index;
}

void InstructionParser::parseBufferFetch() {
  using namespace fetch;
  Register Address = parseRegister(1);
  constexpr uint32_t NoIndexOffset = 2;
  I.Words[0] |= FetchType(NoIndexOffset) | SrcGpr(Address.Number) |
                SrcSelX(Address.Selectors);
  if (S.accept(AsmToken::Plus))
    set(2, Offset2, S.number(0, Offset2.max(), "an offset"));
  const r600::isa::Layout *Format = nullptr;
  auto Number = DataFormat::Integer;
  bool HasResource = false, HasFormat = false;
  S.modifiers([&](StringRef Name) {
    if (Name == "RESOURCE") {
      HasResource = true;
      parseField(0, Resource);
    } else if (Name == "FORMAT") {
      HasFormat = true;
      SMLoc Loc = S.value().loc();
      StringRef Word = S.word();
      for (const r600::isa::Layout &L : Layouts)
        if (Word.equals_insensitive(L.Name))
          Format = &L;
      if (!Format && Word != "resource")
        S.fail(Loc, "expected a format such as 32 or 8_8_8_8, or resource");
    } else if (Name == "NORMALIZED" || Name == "SCALED") {
      Number = Name == "SCALED" ? DataFormat::Scaled : DataFormat::Normalized;
    } else if (Name == "SIGNED" || Name == "REREAD") {
      set(1, Name == "SIGNED" ? Signed1 : SrfMode1, 1);
    } else {
      return false;
    }
    return true;
  });
  if (!HasResource || !HasFormat)
    S.fail(I.Loc, "VFETCH needs a RESOURCE and a FORMAT");
  I.Words[1] |= Format ? DataFormat1(Format->Code) | NumFormat1(Number)
                       : UseConstFields1(1);
  if (!C.has(Chip::Cayman)) {
    set(0, MegaFetchCount, (Format ? Format->bytes() : 16) - 1);
    set(2, MegaFetch2, 1);
  }
}

void InstructionParser::parseScratchRead() {
  using namespace fetch;
  I.Words[0] |= ElemSize(3) | Uncached(1);
  I.Words[1] |= DataFormat1(findLayout(4, 4, false)->Code) |
                NumFormat1(DataFormat::Integer);
  if (std::optional<Register> Index = parseScratchElement(2, ArrayBase2))
    I.Words[0] |=
        Indexed(1) | SrcGpr(Index->Number) | SrcSelX(Index->Selectors);
  S.modifiers([&](StringRef Name) {
    if (Name == "DWORDS")
      parseField(0, ElemSize, 1);
    else if (Name == "LAST")
      parseField(2, ArraySize2);
    else
      return false;
    return true;
  });
}

void InstructionParser::parseTextureFetch() {
  using namespace fetch;
  Register Coordinates = parseRegister(4);
  set(0, SrcGpr, Coordinates.Number);
  set(2, SrcSel2, Coordinates.Selectors);
  S.modifiers([&](StringRef Name) {
    if (Name == "RESOURCE") {
      parseField(0, Resource);
    } else if (Name == "SAMPLER") {
      parseField(2, Sampler2);
    } else if (Name == "NORMALIZED") {
      static constexpr StringLiteral Axes[] = {"x",  "y",  "xy", "z",
                                               "xz", "yz", "xyz"};
      set(1, CoordTypes1, S.value().choice(Axes, "the coordinates") + 1);
    } else if (Name == "DX" || Name == "DY" || Name == "DZ") {
      set(2, {(Name[1] - 'X') * 5U, 5},
          S.value().number(-16, 15, "a number of half texels"));
    } else {
      return false;
    }
    return true;
  });
}

void InstructionParser::parseFetch(FetchOp Op) {
  I.Kind = ParsedInst::Fetch;
  Register Result = parseRegister(4);
  I.Words = {fetch::Inst(uint32_t(Op)),
             fetch::DstGpr1(Result.Number) | fetch::DstSel1(Result.Selectors)};
  comma();
  if (Op == FetchOp::VFETCH)
    parseBufferFetch();
  else if (Op == FetchOp::READ_SCRATCH)
    parseScratchRead();
  else
    parseTextureFetch();
}

void InstructionParser::parseExport() {
  using namespace cf_export;
  SMLoc Loc = S.loc();
  if (I.Flow->Kind == CfInfo::Rat) {
    StringRef Name = S.identifier();
    std::optional<RatOp> Op = lookUp(RatMnemonics, Name);
    if (!Op)
      return S.fail(Loc, describeUnknown(Name, RatMnemonics));
    if (isOnlyOnCayman(*Op) && !C.has(Chip::Cayman))
      return S.fail(Loc, Twine(C.Name) + " has no " + name(*Op));
    Loc = S.loc();
    unsigned Rat = parseNumbered(Loc, S.identifier(), "RAT", NumRats - 1);
    S.expect(AsmToken::LBrac, "'['");
    I.Words[0] = RatId(Rat) | RatInst(uint32_t(*Op)) | Indexed(1) |
                 IndexGpr(parseRegister(0).Number);
    S.expect(AsmToken::RBrac, "']'");
  } else {
    I.Words[0] = ElemSize(3);
    if (std::optional<Register> Index = parseScratchElement(0, ArrayBase)) {
      I.Words[0] |= Indexed(1) | IndexGpr(Index->Number);
      if (Index->Selectors != 0)
        S.fail(Loc, "a write takes its index from channel x");
    }
    while (S.is(AsmToken::Identifier)) {
      Loc = S.loc();
      std::string Name = S.identifier().upper();
      if (Name == "DWORDS")
        parseField(0, ElemSize, 1);
      else if (Name == "LAST")
        parseField(1, ArraySize1);
      else
        S.fail(Loc, "expected DWORDS, LAST or ','");
    }
  }

  comma();
  Loc = S.loc();
  Register Data = parseRegister(4);
  set(0, DataGpr, Data.Number);
  for (unsigned Channel = 0; Channel != 4; ++Channel) {
    unsigned Selector = Data.Selectors >> (3 * Channel) & 7;
    if (Selector != Channel && Selector != SelectNothing)
      S.fail(Loc, "a write takes each channel in its own place, or not at all");
    I.Words[1] |= CompMask1((Selector == Channel) << Channel);
  }
}
