//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Writes the configuration and the metadata.
//
//===----------------------------------------------------------------------===//

#include "CloverSections.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"

using namespace llvm;

void clover::emitResources(MCStreamer &Out, const KernelResources &Resources) {
  Out.pushSection();
  Out.switchSection(
      Out.getContext().getELFSection(ConfigSectionName, ELF::SHT_PROGBITS, 0));
  for (uint32_t Dword : writeConfigBlock(Resources))
    Out.emitInt32(Dword);
  Out.popSection();
}

void clover::emitMetadata(MCStreamer &Out, const Metadata &Program) {
  MCContext &Context = Out.getContext();
  // Mesa uploads whole dwords only, so the last table must not end inside one.
  Out.switchSection(Context.getObjectFileInfo()->getTextSection());
  Out.emitValueToAlignment(Align(4));
  // Text names this section last. So it has one place, with or without text.
  if (!Context.getMCDwarfLineTables().empty())
    Out.switchSection(Context.getObjectFileInfo()->getDwarfLineSection());
  Out.switchSection(Context.getELFSection(MetadataSectionName,
                                          ELF::SHT_PROGBITS, ELF::SHF_ALLOC));
  Out.emitValueToAlignment(Align(4));
  Out.emitBytes(writeMetadata(Program));
}
