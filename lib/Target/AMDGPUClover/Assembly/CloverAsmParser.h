//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The assembler of the r600-clover triple. docs/assembly.md has its syntax.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERASMPARSER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERASMPARSER_H

namespace llvm {

class MCAsmParser;
class MCInstrInfo;
class MCSubtargetInfo;
class MCTargetAsmParser;
class MCTargetOptions;

namespace clover {

MCTargetAsmParser *createAsmParser(const MCSubtargetInfo &STI,
                                   MCAsmParser &Parser, const MCInstrInfo &MII,
                                   const MCTargetOptions &Options);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERASMPARSER_H
