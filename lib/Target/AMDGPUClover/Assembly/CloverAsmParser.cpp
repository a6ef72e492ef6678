//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Takes the statements that MC's own parser does not know, and keeps track of
/// the program and the open kernel.
//
//===----------------------------------------------------------------------===//

#include "CloverAsmParser.h"
#include "AMDGPUClover/ISA/Disassembler.h"
#include "AMDGPUClover/MC/CloverObjectWriter.h"
#include "AMDGPUClover/MC/CloverSections.h"
#include "CloverDirectives.h"
#include "CloverKernelAssembler.h"
#include "CloverLimits.h"
#include "CloverRecordChecks.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

struct OpenKernel {
  OpenKernel(MCAsmParser &Parser, const Chip &C, SMLoc Start)
      : Code(Parser, C), Start(Start) {}

  KernelAssembler Code;
  SMLoc Start;
  KernelDescriptor Records;
  /// After a mistake, the rest is only read: what it lacks is not news.
  bool IsSpoilt = false;
};

class CloverAsmParser final : public MCTargetAsmParser {
public:
  CloverAsmParser(const MCSubtargetInfo &STI, MCAsmParser &Parser,
                  const MCInstrInfo &MII, const MCTargetOptions &Options);

  bool tokenIsStartOfStatement(AsmToken::TokenKind Kind) override {
    return Kind == AsmToken::Pipe;
  }
  /// In a kernel, "x:" is a slot, and a label has no address yet.
  bool isLabel(AsmToken &) override { return !Open; }
  void doBeforeLabelEmit(MCSymbol *Symbol, SMLoc Loc) override {
    Labels.insert({Symbol, Loc});
  }
  bool parseInstruction(ParseInstructionInfo &, StringRef, AsmToken First,
                        OperandVector &) override;
  bool matchAndEmitInstruction(SMLoc, unsigned &, OperandVector &, MCStreamer &,
                               uint64_t &, bool) override;
  ParseStatus parseDirective(AsmToken Directive) override;
  bool parsePrimaryExpr(const MCExpr *&Result, SMLoc &End) override;
  void onEndOfFile() override;

  // Inline assembly and the registers of CFI have no use here.
  bool parseInstruction(ParseInstructionInfo &, StringRef, SMLoc,
                        OperandVector &) override {
    llvm_unreachable("the overload with a token takes every instruction");
  }
  bool parseRegister(MCRegister &, SMLoc &, SMLoc &) override {
    return TokError("expected a number");
  }
  ParseStatus tryParseRegister(MCRegister &, SMLoc &, SMLoc &) override {
    return ParseStatus::NoMatch;
  }
  void convertToMapAndConstraints(unsigned, const OperandVector &) override {}

private:
  const Chip &getChip();
  void parseChip(Statement &S);
  void openKernel(Statement &S);
  bool closeKernel(SMLoc Loc);
  bool parseLabel(const AsmToken &Name);

  ParserLimits Limits;
  /// Fixed by .chip, or by the first kernel.
  const Chip *TheChip = nullptr;
  clover::Metadata Program;
  std::optional<OpenKernel> Open;
  MCSymbol *CodeEnd = nullptr;
  /// MC notes an instruction's source line between its two calls for it.
  std::optional<ParsedInst> Parsed;
  /// Those that may turn out to be global, which only a kernel can be.
  MapVector<MCSymbol *, SMLoc> Labels;
};

} // namespace

CloverAsmParser::CloverAsmParser(const MCSubtargetInfo &STI,
                                 MCAsmParser &Parser, const MCInstrInfo &MII,
                                 const MCTargetOptions &Options)
    : MCTargetAsmParser(Options, STI, MII), Limits(Parser) {
  Initialize(Parser);
  const SourceMgr &Files = Parser.getSourceManager();
  StringRef Text = Files.getMemoryBuffer(Files.getMainFileID())->getBuffer();
  if (StringRef Rest = Text; Rest.consume_front("\xEF\xBB\xBF"))
    getLexer().setBuffer(Text, Rest.begin());
}

const Chip &CloverAsmParser::getChip() {
  if (!TheChip)
    TheChip = &findChipOrDefault(getSTI().getCPU());
  return *TheChip;
}

void CloverAsmParser::parseChip(Statement &S) {
  SMLoc Loc = S.loc();
  StringRef Name = S.word();
  const Chip *Named = findChip(Name);
  if (!Named)
    return S.fail(Loc, describeUnknownChip(Name));
  bool IsFree = !TheChip && getSTI().getCPU().empty();
  if (!IsFree && StringRef(getChip().CodeName) != Named->CodeName)
    S.fail(Loc, "this assembly is for " + Name + ", but the target is " +
                    getChip().Name);
  TheChip = Named;
}

/// -S starts a kernel as it would any function, with a label of its own.
static bool isHere(const MCSymbol &Label, MCStreamer &Out) {
  return !Out.getAssemblerPtr() ||
         (Label.getFragment() == Out.getCurrentFragment() &&
          Label.getOffset() == Out.getCurFragSize());
}

void CloverAsmParser::openKernel(Statement &S) {
  Open.emplace(getParser(), getChip(), S.loc());
  // The card puts the ids into the first two.
  Open->Records.Resources.GPRs = 2;
  StringRef Name;
  if (getParser().parseIdentifier(Name) || Name.empty())
    return S.fail(Open->Start, "expected the kernel's name");
  MCSymbol *Symbol = getContext().parseSymbol(Name);
  Open->Records.Symbol.Name = Symbol->getName();
  if (Symbol->isTemporary() || Symbol->isVariable())
    return S.fail(Open->Start, "'" + Name + "' cannot name a kernel");

  MCStreamer &Out = getStreamer();
  Out.switchSection(getContext().getObjectFileInfo()->getTextSection());
  if (Symbol->isUndefined()) {
    Out.emitCodeAlignment(Align(KernelAlignment), &getSTI());
    Out.emitLabel(Symbol);
  } else if (!Labels.lookup(Symbol).isValid() || !isHere(*Symbol, Out)) {
    return S.fail(Open->Start, "symbol '" + Name + "' is already defined");
  }
  Out.emitSymbolAttribute(Symbol, MCSA_Global);
  Out.emitSymbolAttribute(Symbol, MCSA_ELF_TypeFunction);
  Labels[Symbol] = SMLoc();
}

bool CloverAsmParser::closeKernel(SMLoc Loc) {
  KernelDescriptor &K = Open->Records;
  bool Failed = false;
  if (!Open->IsSpoilt) {
    if (llvm::Error E = checkRecords(K))
      Failed = Error(Open->Start, toString(std::move(E)));
    Failed |= Open->Code.finish(K, Loc);
  }
  if (Failed || Open->IsSpoilt)
    Open->Code.abandon();
  CodeEnd = getContext().createTempSymbol();
  getStreamer().emitLabel(CodeEnd);
  emitResources(getStreamer(), K.Resources);
  Program.Kernels.push_back(std::move(K));
  Open.reset();
  return Failed;
}

bool CloverAsmParser::parseLabel(const AsmToken &Name) {
  if (Name.is(AsmToken::Dot) || Name.is(AsmToken::Dollar) ||
      Name.is(AsmToken::At))
    return Error(Name.getLoc(), "put this label's name in quotes");
  if (Name.is(AsmToken::String) && Name.getStringContents().empty())
    return Error(Name.getLoc(), "expected the label's name");
  Lex();
  MCSymbol *Label =
      Name.is(AsmToken::Integer)
          ? getContext().createDirectionalLocalSymbol(Name.getIntVal())
          : getContext().parseSymbol(Name.getIdentifier());
  Labels.insert({Label, Name.getLoc()});
  return Open->Code.addLabel(Label, Name.getLoc());
}

bool CloverAsmParser::parseInstruction(ParseInstructionInfo &, StringRef Name,
                                       AsmToken First, OperandVector &) {
  if (!Open)
    return Error(First.getLoc(), "an instruction must stand between .kernel "
                                 "and .end_kernel");
  Open->Code.takeSourceLine();
  bool IsSlot =
      First.is(AsmToken::Pipe) ||
      (Name.size() == 1 && is_contained(r600::isa::SlotNames, Name[0]));
  if (getTok().is(AsmToken::Colon) && !IsSlot)
    return parseLabel(First);
  Statement S(getParser());
  ParsedInst I;
  InstructionParser(S, getChip(), I).parse(First);
  Open->IsSpoilt |= S.finish();
  if (!Open->IsSpoilt)
    Parsed = std::move(I);
  return S.hasFailed();
}

bool CloverAsmParser::matchAndEmitInstruction(SMLoc, unsigned &,
                                              OperandVector &, MCStreamer &,
                                              uint64_t &, bool) {
  Open->Code.takeSourceLine();
  if (!Parsed)
    return false;
  Open->IsSpoilt = Open->Code.add(*Parsed);
  Parsed.reset();
  return Open->IsSpoilt;
}

bool CloverAsmParser::parsePrimaryExpr(const MCExpr *&Result, SMLoc &End) {
  if (Limits.checkExpression())
    return true;
  if (!MCTargetAsmParser::parsePrimaryExpr(Result, End))
    return false;
  // MC leaves a bad token's error for later, but a directive that fails must
  // have given one.
  return getParser().hasPendingError() ||
         Error(getLexer().getErrLoc(), getLexer().getErr());
}

/// Whether a directive of MC's emits nothing, and stays in its section.
static bool isAllowedInKernel(StringRef Name) {
  static constexpr StringLiteral Names[] = {
      ".endm",  ".endmacro", ".endr",    ".equ",  ".equiv", ".err",    ".error",
      ".exitm", ".file",     ".include", ".irp",  ".irpc",  ".loc",    ".macro",
      ".print", ".purgem",   ".rep",     ".rept", ".set",   ".warning"};
  return is_contained(Names, Name);
}

ParseStatus CloverAsmParser::parseDirective(AsmToken Directive) {
  std::string Name = Directive.getString().lower();
  SMLoc Loc = Directive.getLoc();
  if (getTok().isNot(AsmToken::Colon) && Limits.checkDirective(Name, Loc))
    return ParseStatus::Failure;
  Statement S(getParser());
  if (Open) {
    Open->Code.takeSourceLine();
    if (getTok().is(AsmToken::Colon))
      return parseLabel(Directive);
    if (isAllowedInKernel(Name))
      return ParseStatus::NoMatch;
    if (Name == ".end_kernel") {
      Open->IsSpoilt |= S.finish();
      return closeKernel(Loc) || S.hasFailed();
    }
  }

  if (Name == ".printf") {
    Program.Printfs.push_back(parsePrintfDirective(S));
  } else if (Open) {
    if (!parseKernelDirective(Name, S, Open->Records, getChip()))
      S.fail(Loc, "'" + Name + "' cannot stand in a kernel");
  } else if (Name == ".kernel") {
    openKernel(S);
  } else if (Name == ".chip") {
    parseChip(S);
  } else if (KernelDescriptor Unused;
             Name == ".end_kernel" ||
             parseKernelDirective(Name, S, Unused, getChip())) {
    S.fail(Loc, "no kernel is open");
  } else if (StringRef Section = getTok().getString().trim('"');
             Section == ConfigSectionName || Section == MetadataSectionName) {
    S.fail(S.loc(), "the assembler writes this section, from .kernel");
  } else {
    return ParseStatus::NoMatch;
  }
  if (S.finish() && Open)
    Open->IsSpoilt = true;
  return S.hasFailed();
}

void CloverAsmParser::onEndOfFile() {
  if (Open)
    Error(Open->Start, "the kernel has no .end_kernel");
  for (auto [Label, Loc] : Labels)
    if (Loc.isValid() && Label->isDefined() &&
        static_cast<MCSymbolELF *>(Label)->getBinding() == ELF::STB_GLOBAL)
      Error(Loc, "only a kernel can be global");
  // As in a direct compile, the last .loc does not reach into the tables.
  if (CodeEnd && !getContext().getGenDwarfForAssembly() &&
      !getContext().getMCDwarfLineTables().empty())
    getContext().getMCDwarfLineTable(0).getMCLineSections().addEndEntry(
        CodeEnd);
  emitMetadata(getStreamer(), Program);
  setChip(getStreamer(), getChip());
}

MCTargetAsmParser *clover::createAsmParser(const MCSubtargetInfo &STI,
                                           MCAsmParser &Parser,
                                           const MCInstrInfo &MII,
                                           const MCTargetOptions &Options) {
  return new CloverAsmParser(STI, Parser, MII, Options);
}
