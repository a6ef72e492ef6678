//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Writes a Clover executable from the MC layer: an ELF file that needs no
/// relocation, inside Clover's container.
//
//===----------------------------------------------------------------------===//

#include "CloverObjectWriter.h"
#include "AMDGPUClover/Format/Executable.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/MCValue.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;

namespace {

/// A base class, so that it is constructed before the writer that uses it.
struct ELFBuffer {
  SmallString<0> Bytes;
  raw_svector_ostream Stream{Bytes};
};

class CloverObjectWriter final : private ELFBuffer, public ELFObjectWriter {
public:
  explicit CloverObjectWriter(ELFObjectWriter &Plain)
      : ELFObjectWriter(std::move(Plain.TargetObjectWriter), Stream,
                        Plain.IsLittleEndian),
        Output(Plain.OS) {}

  void recordRelocation(const MCFragment &Fragment, const MCFixup &Fixup,
                        MCValue Target, uint64_t &FixedValue) override;
  uint64_t writeObject() override;

  std::optional<uint32_t> ChipFlags;

private:
  raw_pwrite_stream &Output;
};

} // namespace

/// The driver uploads .text alone and applies no relocation. An address is an
/// offset into that section, which is known here.
void CloverObjectWriter::recordRelocation(const MCFragment &Fragment,
                                          const MCFixup &Fixup, MCValue Target,
                                          uint64_t &FixedValue) {
  MCContext &Context = getContext();
  const MCSection *Text = Context.getObjectFileInfo()->getTextSection();
  if (Fragment.getParent() != Text || !Target.getAddSym() || Target.getSubSym())
    return ELFObjectWriter::recordRelocation(Fragment, Fixup, Target,
                                             FixedValue);

  const MCSymbol &Symbol = *Target.getAddSym();
  if (!Symbol.isInSection() || &Symbol.getSection() != Text)
    return Context.reportError(Fixup.getLoc(),
                               "'" + Symbol.getName() +
                                   "' is not in .text, the only section that "
                                   "reaches the GPU");
  FixedValue = Asm->getSymbolOffset(Symbol) + Target.getConstant();
}

/// The ABI is the release of Mesa that is to read the file.
static Expected<clover::Layout> getLayout(const MCContext &Context) {
  const MCTargetOptions *Options = Context.getTargetOptions();
  if (!Options || Options->getABIName().empty())
    return clover::Layout();
  return clover::Layout::parse(Options->getABIName());
}

uint64_t CloverObjectWriter::writeObject() {
  // The IR passes leave out the metadata once they have reported an error.
  bool HasMetadata = any_of(*Asm, [](const MCSection &Section) {
    return Section.getName() == clover::MetadataSectionName;
  });
  // The ELF writer would take this for a fatal error.
  for (const MCSymbol &Symbol : Asm->symbols()) {
    const MCExpr *Size = static_cast<const MCSymbolELF &>(Symbol).getSize();
    if (int64_t Unused; Size && !Size->evaluateKnownAbsolute(Unused, *Asm))
      getContext().reportError(Size->getLoc(), "the size of '" +
                                                   Symbol.getName() +
                                                   "' is not a number");
  }
  // Padding takes no memory until it is written.
  uint64_t Size = 0;
  for (const MCSection &Section : *Asm)
    Size = SaturatingAdd(Size, Asm->getSectionFileSize(Section),
                         Section.getAlign().value());
  if (Size > clover::MaxBinaryBytes)
    getContext().reportError(SMLoc(), "the binary would have over " +
                                          Twine(clover::MaxBinaryBytes >> 20) +
                                          " MiB");
  if (!HasMetadata || getContext().hadError())
    return 0;

  Bytes.clear();
  setOverrideABIVersion(clover::MetadataVersion);
  if (ChipFlags)
    setELFHeaderEFlags(*ChipFlags);
  ELFObjectWriter::writeObject();
  Expected<clover::Layout> L = getLayout(getContext());
  Expected<std::string> File =
      L ? clover::wrapExecutable(Bytes, *L) : L.takeError();
  if (!File) {
    getContext().reportError(SMLoc(), toString(File.takeError()));
    return 0;
  }
  Output << *File;
  return File->size();
}

std::unique_ptr<MCObjectWriter>
clover::createObjectWriter(std::unique_ptr<MCObjectWriter> ELFWriter) {
  return std::make_unique<CloverObjectWriter>(
      static_cast<ELFObjectWriter &>(*ELFWriter));
}

void clover::setChip(MCStreamer &Out, const Chip &Target) {
  if (MCAssembler *Assembler = Out.getAssemblerPtr())
    static_cast<CloverObjectWriter &>(Assembler->getWriter()).ChipFlags =
        Target.ELFMachine;
}
