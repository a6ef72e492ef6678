//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Prints a kernel for -S.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERKERNELPRINTER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERKERNELPRINTER_H

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/ISA/Disassembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/TargetParser/CloverTargetParser.h"

namespace llvm::clover {

/// Stands in for the text streamer during one kernel. Code arrives in the order
/// of its addresses, but the text has each clause under its instruction. So
/// this encodes it, and prints what the disassembler makes of the bytes.
class KernelPrinter final : public MCStreamer {
public:
  KernelPrinter(std::unique_ptr<MCStreamer> Text,
                std::unique_ptr<MCCodeEmitter> Emitter);

  /// Returns the text streamer.
  std::unique_ptr<MCStreamer> print(const KernelDescriptor &K,
                                    const Chip &Target);

  void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &STI) override;
  void emitLabel(MCSymbol *Symbol, SMLoc) override;
  void emitDwarfLocDirective(unsigned File, unsigned Line, unsigned Column,
                             unsigned Flags, unsigned Isa,
                             unsigned Discriminator, StringRef FileName,
                             StringRef Comment) override;

  bool hasRawTextSupport() const override { return true; }
  Expected<unsigned>
  tryEmitDwarfFileDirective(unsigned File, StringRef Directory, StringRef Name,
                            std::optional<MD5::MD5Result> Checksum,
                            std::optional<StringRef> Source,
                            unsigned Unit) override {
    return Text->tryEmitDwarfFileDirective(File, Directory, Name, Checksum,
                                           Source, Unit);
  }
  bool emitSymbolAttribute(MCSymbol *Symbol, MCSymbolAttr Attribute) override {
    return Text->emitSymbolAttribute(Symbol, Attribute);
  }
  void emitCommonSymbol(MCSymbol *Symbol, uint64_t Size,
                        Align Alignment) override {
    Text->emitCommonSymbol(Symbol, Size, Alignment);
  }

private:
  void printCode(const r600::isa::Program &P, const KernelDescriptor &K);

  std::unique_ptr<MCStreamer> Text;
  std::unique_ptr<MCCodeEmitter> Emitter;
  SmallString<0> Code;
  r600::isa::Symbols Names;
  /// What prints the labels and the source lines at each address.
  std::multimap<uint32_t, std::function<void()>> Notes;
  /// The text streamer prints only the flags that differ from these.
  unsigned FlagsBefore;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERKERNELPRINTER_H
