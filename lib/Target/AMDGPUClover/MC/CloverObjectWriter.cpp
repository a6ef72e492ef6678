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
#include "AMDGPUClover/Format/Family.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

static cl::opt<std::string>
    LayoutName("amdgpu-clover-layout", cl::init("mesa-25.1"),
               cl::value_desc("release"),
               cl::desc("Write the container for this Mesa release"));

static cl::list<std::string> Members(
    "amdgpu-clover-member", cl::value_desc("chip=file"), cl::Hidden,
    cl::desc("Write a file for several chips; no file means this program"));

static Expected<std::string> joinFamily(StringRef Own) {
  clover::Family All;
  std::vector<std::unique_ptr<MemoryBuffer>> Files;
  for (StringRef Member : Members) {
    auto [Chip, Path] = Member.split('=');
    if (Path.empty()) {
      All.add(Chip, Own);
      continue;
    }
    ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
    if (!File)
      return createFileError(Path, File.getError());
    All.add(Chip, Files.emplace_back(std::move(*File))->getBuffer());
  }
  return All.write();
}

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
  if (!HasMetadata || getContext().hadError())
    return 0;

  Bytes.clear();
  setOverrideABIVersion(clover::MetadataVersion);
  if (ChipFlags)
    setELFHeaderEFlags(*ChipFlags);
  ELFObjectWriter::writeObject();
  Expected<clover::Layout> L = clover::Layout::parse(LayoutName);
  Expected<std::string> File =
      L ? clover::wrapExecutable(Bytes, *L) : L.takeError();
  if (File && !Members.empty())
    File = joinFamily(*File);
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

void clover::setChip(MCStreamer &Out, StringRef Chip) {
  if (MCAssembler *Assembler = Out.getAssemblerPtr())
    static_cast<CloverObjectWriter &>(Assembler->getWriter()).ChipFlags =
        getELFFlags(Chip);
}
