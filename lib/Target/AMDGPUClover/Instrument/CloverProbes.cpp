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
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::clover;

std::string clover::describePlace(const DILocalScope &Scope, const DIFile &File,
                                  unsigned Line) {
  // Clang splits a path where it parts from that of its own folder.
  SmallString<128> Path;
  const DICompileUnit *Unit = Scope.getSubprogram()->getUnit();
  if (Unit && File.getDirectory() != Unit->getDirectory() &&
      sys::path::is_relative(File.getFilename()))
    Path = File.getDirectory();
  sys::path::append(Path, File.getFilename());
  return printable(Path) + ":" + std::to_string(Line);
}

StringRef ProbeWriter::findText(const DILocation &Loc) {
  constexpr size_t MaxColumns = 160;
  const DIFile *File = Loc.getFile();
  auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew)
    Entry->second = numberLines(File->getSource().value_or(""),
                                sys::path::filename(File->getFilename()));
  return StringRef(Entry->second[Loc.getLine()]).take_front(MaxColumns);
}

/// Clang makes a kernel a call of a function that has its body.
static bool isKernelBody(const DILocation &Loc) {
  const DISubprogram *Function = Loc.getScope()->getSubprogram();
  return Function->getLinkageName().contains("__clang_ocl_kern_imp_") &&
         !Loc.getInlinedAt()->getInlinedAt();
}

void ProbeWriter::printPlace(raw_ostream &OS, const DILocation *Loc,
                             StringRef Name) {
  auto IsKnown = [](const DILocation *L) {
    return L && L->getLine() != 0 && L->getFile();
  };
  auto Describe = [](const DILocation *L) {
    return describePlace(*L->getScope(), *L->getFile(), L->getLine());
  };
  OS << (IsKnown(Loc) ? Describe(Loc) : "") << '\t' << printable(Name);
  if (!IsKnown(Loc))
    return;
  if (StringRef Text = findText(*Loc); !Text.empty())
    OS << "\n    " << Text;
  while (IsKnown(Loc->getInlinedAt()) && !isKernelBody(*Loc)) {
    Loc = Loc->getInlinedAt();
    OS << "\n  called at " << Describe(Loc);
    if (StringRef Text = findText(*Loc); !Text.empty())
      OS << ": " << Text;
  }
}

Bits ProbeWriter::probe(Instruction &Before, const Site &S, Value *X, Value *Y,
                        unsigned NumResults) {
  std::string Record;
  raw_string_ostream OS(Record);
  OS << char(S.Kind)
     << char(S.Space | Log2(std::min(S.Alignment, Align(128))) << 4);
  support::endian::write<uint32_t>(OS, S.Bytes, endianness::little);
  if (S.Kind == ProbeKind::Declare)
    OS << printable(S.Name);
  else if (S.Kind != ProbeKind::Data)
    printPlace(OS, Before.getDebugLoc(), S.Name);

  GlobalVariable *&Table = Sites[Record];
  if (!Table) {
    Constant *Bytes = ConstantDataArray::getString(M.getContext(), Record);
    Table = new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                               GlobalValue::PrivateLinkage, Bytes, "probe",
                               nullptr, GlobalValue::NotThreadLocal,
                               AMDGPUAS::CONSTANT_ADDRESS);
  }
  Builder B(&Before);
  return B.createOperation({Opcode::LoadTexel, ProbeResource, 0, 0,
                            ProbedMemory, /*IsVolatile=*/true},
                           {X, Y ? Y : B.getInt32(0), B.createAddress(Table)},
                           NumResults);
}
