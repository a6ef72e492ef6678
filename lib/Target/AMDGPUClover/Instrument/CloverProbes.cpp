//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Writes a probe, and the record that it points to.
//
//===----------------------------------------------------------------------===//

#include "CloverProbes.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace llvm::clover;

Value *ProbeWriter::probe(Instruction &Before, Site S, Value *Offset,
                          Value *Details) {
  std::string Record;
  raw_string_ostream OS(Record);
  OS << char(S.Kind) << char(S.Space);
  support::endian::write<uint32_t>(OS, S.Bytes, endianness::little);
  if (const DILocation *Loc = Before.getDebugLoc();
      Loc && Loc->getLine() != 0 && S.Kind != ProbeKind::Declare)
    OS << Loc->getFilename() << ':' << Loc->getLine();
  OS << S.Name;

  GlobalVariable *&Table = Sites[Record];
  if (!Table) {
    Constant *Bytes = ConstantDataArray::getString(M.getContext(), Record);
    Table = new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                               GlobalValue::PrivateLinkage, Bytes, "probe",
                               nullptr, GlobalValue::NotThreadLocal,
                               AMDGPUAS::CONSTANT_ADDRESS);
  }
  Builder B(&Before);
  Value *Mask = B.createOperation(
      {Opcode::LoadTexel, ProbeResource, 0, 0, ProbedMemory,
       /*IsVolatile=*/true},
      {Offset, Details ? Details : B.getInt32(0), B.createAddress(Table)},
      1)[0];
  if (S.Kind == ProbeKind::Barrier)
    cast<CallInst>(Mask)->setConvergent();
  return Mask;
}
