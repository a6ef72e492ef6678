//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Records a kernel, and prints it in the order of the listing.
//
//===----------------------------------------------------------------------===//

#include "CloverKernelPrinter.h"
#include "AMDGPUClover/Format/SourceText.h"
#include "CloverDirectives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::isa;

KernelPrinter::KernelPrinter(std::unique_ptr<MCStreamer> Text,
                             std::unique_ptr<MCCodeEmitter> Emitter)
    : MCStreamer(Text->getContext()), Text(std::move(Text)),
      Emitter(std::move(Emitter)),
      FlagsBefore(getContext().getCurrentDwarfLoc().getFlags()) {
  switchSection(this->Text->getCurrentSectionOnly());
}

void KernelPrinter::emitInstruction(const MCInst &Inst,
                                    const MCSubtargetInfo &STI) {
  uint32_t Address = Code.size();
  SmallVector<MCFixup, 2> Fixups;
  Emitter->encodeInstruction(Inst, Code, Fixups, STI);
  for (const MCFixup &Fixup : Fixups) {
    raw_string_ostream OS(Names.Literals[Address + Fixup.getOffset()]);
    getContext().getAsmInfo()->printExpr(OS, *Fixup.getValue());
  }
}

void KernelPrinter::emitLabel(MCSymbol *Symbol, SMLoc) {
  Notes.emplace(Code.size(), [this, Symbol] { Text->emitLabel(Symbol); });
}

void KernelPrinter::emitDwarfLocDirective(unsigned File, unsigned Line,
                                          unsigned Column, unsigned Flags,
                                          unsigned Isa, unsigned Discriminator,
                                          StringRef FileName, StringRef) {
  getContext().setCurrentDwarfLoc(File, Line, Column, Flags, Isa,
                                  Discriminator);
  Notes.emplace(Code.size(), [=] {
    Text->emitDwarfLocDirective(File, Line, Column, Flags, Isa, Discriminator,
                                FileName);
  });
}

/// By dword of the parameter buffer.
static std::vector<std::string> nameParameters(const KernelDescriptor &K) {
  std::vector<std::string> Names;
  for (StringRef Query :
       {"get_num_groups", "get_global_size", "get_local_size"})
    for (unsigned Axis = 0; Axis != 3; ++Axis)
      Names.push_back((Query + "(" + Twine(Axis) + ")").str());
  std::vector<uint64_t> Offsets = layOutArguments(K.Symbol.Args);
  Names.resize(divideCeil(Offsets.back(), 4));
  for (auto [N, Arg] : enumerate(K.Symbol.Args)) {
    std::string Name = N < K.SourceArgs.size()
                           ? printable(K.SourceArgs[N].Name)
                           : ArgSemanticNames[size_t(Arg.Semantic)].str();
    uint64_t End = Arg.Semantic == ArgSemantic::Explicit
                       ? Offsets[N] + Arg.TargetSize
                       : Offsets[N + 1];
    for (uint64_t At = Offsets[N]; At < End; At = alignTo(At + 1, 4)) {
      std::string &Entry = Names[At / 4];
      Entry += (Entry.empty() ? "" : "/") + Name;
      if (At != Offsets[N])
        Entry += "+" + utostr(At - Offsets[N]);
    }
  }
  return Names;
}

/// Returns a comment with the names of the parameters that \p Line reads.
static std::string nameUses(StringRef Line, ArrayRef<std::string> Parameters) {
  SmallSetVector<StringRef, 3> Used;
  while (!(Line = Line.split("CB0[").second).empty())
    if (unsigned Element = 0;
        !Line.consumeInteger(10, Element) && Line.consume_front("]."))
      if (size_t Dword = (Element * 4) + SelectorNames.find(Line.front());
          Dword < Parameters.size() && !Parameters[Dword].empty())
        Used.insert(Parameters[Dword]);
  return Used.empty() ? "" : " ; " + join(Used, ", ");
}

void KernelPrinter::printCode(const Program &P, const KernelDescriptor &K) {
  std::vector<std::string> Parameters = nameParameters(K);
  for (const CfInst &Cf : P.Insts)
    if (Cf.Info->Kind == CfInfo::Branch)
      Names.Labels.try_emplace(Cf.Target * 8);
  for (auto &[Address, Name] : Names.Labels) {
    MCSymbol *Label = getContext().createNamedTempSymbol("CF");
    Name = Label->getName();
    Notes.emplace(Address, [this, Label] { Text->emitLabel(Label); });
  }

  auto PrintNotes = [&](auto First, auto End) {
    for (auto &[Address, Print] : make_range(First, End))
      Print();
    Notes.erase(First, End);
  };
  for (const ListingLine &Line : disassemble(P, Names)) {
    std::apply(PrintNotes, Notes.equal_range(Line.Address));
    Text->emitRawText((Line.InClause ? "\t  " : "\t") + Line.Text +
                      nameUses(Line.Text, Parameters));
  }
  PrintNotes(Notes.begin(), Notes.end());
}

std::unique_ptr<MCStreamer> KernelPrinter::print(const KernelDescriptor &K,
                                                 const Chip &Target) {
  getContext().setCurrentDwarfLoc(0, 0, 0, FlagsBefore, 0, 0);
  printKernelDirectives(*Text, K);
  Program P;
  if (std::optional<r600::Fault> F =
          decodeInto(P, arrayRefFromStringRef(Code), Target))
    getContext().reportError(SMLoc(), "kernel '" + K.Symbol.Name +
                                          "' cannot be printed: " + F->what());
  else
    printCode(P, K);
  Text->emitRawText("\t.end_kernel");
  return std::move(Text);
}
