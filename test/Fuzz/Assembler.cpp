// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fuzzes the assembler. What it writes must load.

#include "AMDGPUClover/Format/Executable.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

// LLVM's libraries do not tell the sanitizer what their allocators hand out.
extern "C" const char *__asan_default_options() { // NOLINT
  return "allow_user_poisoning=0";
}

// MC's parser does not free an expansion inside which the input ends.
extern "C" const char *__lsan_default_suppressions() { // NOLINT
  return "leak:instantiateMacroLikeBody\nleak:handleMacroEntry\n";
}

static const Target &findTarget(const Triple &TT) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  std::string Problem;
  return *TargetRegistry::lookupTarget(TT, Problem);
}

template <typename T> static std::unique_ptr<T> own(T *Made) {
  return std::unique_ptr<T>(Made);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const Triple TT("r600-clover");
  static const Target &T = findTarget(TT);
  StringRef Text(reinterpret_cast<const char *>(Data), Size);
  // These reach outside the input.
  if (Text.contains_insensitive(".inc") || Text.contains_insensitive(".print "))
    return -1;
  SourceMgr Files;
  Files.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  Files.setDiagHandler([](const SMDiagnostic &, void *) {});

  MCTargetOptions Options;
  auto Registers = own(T.createMCRegInfo(TT));
  auto Syntax = own(T.createMCAsmInfo(*Registers, TT, Options));
  auto Subtarget = own(T.createMCSubtargetInfo(TT, "", ""));
  auto Instructions = own(T.createMCInstrInfo());
  MCContext Context(TT, Syntax.get(), Registers.get(), Subtarget.get(), &Files,
                    &Options);
  Context.setDiagnosticHandler([](const auto &...) {});
  auto Sections = own(T.createMCObjectFileInfo(Context, /*PIC=*/false));
  Context.setObjectFileInfo(Sections.get());

  SmallString<0> Binary;
  raw_svector_ostream OS(Binary);
  auto Backend = own(T.createMCAsmBackend(*Subtarget, *Registers, Options));
  std::unique_ptr<MCObjectWriter> Writer = Backend->createObjectWriter(OS);
  auto Out = own(T.createMCObjectStreamer(
      TT, Context, std::move(Backend), std::move(Writer),
      own(T.createMCCodeEmitter(*Instructions, Context)), *Subtarget));
  auto Parser = own(createMCAsmParser(Files, Context, *Out, *Syntax));
  auto Ours =
      own(T.createMCAsmParser(*Subtarget, *Parser, *Instructions, Options));
  Parser->setTargetParser(*Ours);
  if (!Parser->Run(/*NoInitialTextSection=*/false))
    if (Error E = clover::readExecutable(Binary).takeError())
      report_fatal_error(std::move(E));
  return 0;
}
