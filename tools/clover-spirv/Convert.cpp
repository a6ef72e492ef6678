// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs Clang, the back end and the validator.

#include "Convert.h"
#include "AMDGPUClover/Link/CloverLink.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace r600::tools {

namespace {
/// It is also removed after a signal.
class Scratch {
public:
  Scratch() : File(create()) {}
  ~Scratch() { consumeError(File ? File->discard() : File.takeError()); }
  Error check() {
    return File ? Error::success()
                : createStringError("cannot make a temporary file");
  }
  StringRef path() { return File->TmpName; }
  std::string read() {
    auto Buffer = MemoryBuffer::getFile(path());
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }
  Error write(StringRef Bytes) {
    return writeToOutput(path(), [&](raw_ostream &OS) {
      OS << Bytes;
      return Error::success();
    });
  }

private:
  static Expected<sys::fs::TempFile> create() {
    SmallString<128> Model;
    sys::fs::createUniquePath("clover-spirv-%%%%%%%%", Model,
                              /*MakeAbsolute=*/true);
    return sys::fs::TempFile::create(Model);
  }

  Expected<sys::fs::TempFile> File;
};
} // namespace

/// Without a \p Log, the command's messages go to the user.
static Error run(ArrayRef<StringRef> Command, Scratch *Log) {
  ErrorOr<std::string> Program = sys::findProgramByName(Command[0]);
  if (!Program)
    return createStringError(Command[0] + " is not installed");
  auto Errors = Log ? std::optional(Log->path()) : std::nullopt;
  if (sys::ExecuteAndWait(*Program, Command, std::nullopt,
                          {std::nullopt, Errors, Errors}) == 0)
    return Error::success();
  return createStringError(
      sys::path::filename(Command[0]) + " failed" +
      (Log ? ": " + StringRef(Log->read()).split('\n').first.str() : ""));
}

static Expected<std::unique_ptr<Module>>
compile(StringRef Source, const Conversion &How, LLVMContext &Context) {
  Scratch Bitcode;
  if (Error E = Bitcode.check())
    return E;
  // Our chips have no generic address space, which OpenCL C 3.0 would assume.
  StringRef Features = "-cl-ext=-__opencl_c_generic_address_space,"
                       "-__opencl_c_pipes,-__opencl_c_device_enqueue";
  // Only when it optimizes does Clang write the body of an inline function.
  std::string Clang = How.ToolFolder + "/clang";
  SmallVector<StringRef> Command = {Clang,
                                    "-target",
                                    How.Is64Bit ? "spirv64" : "spirv32",
                                    "-O2",
                                    "-Xclang",
                                    "-disable-llvm-passes",
                                    "-Xclang",
                                    "-disable-lifetime-markers",
                                    "-Xclang",
                                    Features,
                                    "-cl-kernel-arg-info",
                                    "-fno-discard-value-names",
                                    "-c",
                                    "-emit-llvm",
                                    "-o",
                                    Bitcode.path()};
  append_range(Command, How.Options);
  Command.append({"-x", "cl", "--", Source});
  if (Error E = run(Command, nullptr))
    return E;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Bitcode.path(), Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  for (Function &F : *M)
    if (F.hasAvailableExternallyLinkage())
      F.setLinkage(GlobalValue::InternalLinkage);
  return M;
}

static Expected<std::string> translate(const Module &Original, unsigned Level,
                                       const Conversion &How) {
  std::unique_ptr<Module> M = CloneModule(Original);
  clover::foldNullCasts(*M);
  optimize(*M, Level);
  prepareForBackend(*M);

  Scratch Bitcode, Plain, Result, Log;
  if (Error E = joinErrors(joinErrors(Bitcode.check(), Plain.check()),
                           joinErrors(Result.check(), Log.check())))
    return E;
  if (Error E = writeToOutput(Bitcode.path(), [&](raw_ostream &OS) {
        WriteBitcodeToFile(*M, OS);
        return Error::success();
      }))
    return E;
  // As a process, a fault of the back end is only an error.
  std::string Target = (How.Is64Bit ? "spirv64v" : "spirv32v") + How.MaxVersion;
  if (Error E = run({How.ToolFolder + "/llc", "-mtriple",
                     Target + "-unknown-unknown-opencl", "-O0", "-filetype=obj",
                     ("--spirv-ext=+" + NeedlessExtension).str(),
                     Bitcode.path(), "-o", Plain.path()},
                    &Log))
    return E;
  std::string Binary = finish(Plain.read(), *M);
  if (Error E = Result.write(Binary))
    return E;
  if (Error E = run(
          {"spirv-val", "--target-env", "spv" + How.MaxVersion, Result.path()},
          &Log))
    return E;
  return Binary;
}

static Error tryOptimizing(StringRef Binary) {
  Scratch Input, Output, Log;
  if (Error E =
          joinErrors(Input.check(), joinErrors(Output.check(), Log.check())))
    return E;
  if (Error E = Input.write(Binary))
    return E;
  if (Error E =
          run({"spirv-opt", "-O", Input.path(), "-o", Output.path()}, &Log))
    return E;
  return run({"spirv-val", Output.path()}, &Log);
}

Expected<std::string> convert(ArrayRef<std::string> Sources,
                              const Conversion &How) {
  LLVMContext Context;
  std::unique_ptr<Module> Whole;
  for (const std::string &Source : Sources) {
    Expected<std::unique_ptr<Module>> Part = compile(Source, How, Context);
    if (!Part)
      return Part.takeError();
    if (!Whole) {
      Whole = std::move(*Part);
      continue;
    }
    for (const GlobalObject &New : (*Part)->global_objects())
      if (const GlobalValue *Old = Whole->getNamedValue(New.getName());
          Old && !Old->isDeclaration() && !New.isDeclaration() &&
          Old->hasExternalLinkage() && New.hasExternalLinkage())
        return createStringError("'" + demangle(New.getName().str()) +
                                 "' is defined again in " + Source);
    if (Linker::linkModules(*Whole, std::move(*Part)))
      return createStringError(Source + " does not link");
  }

  // SPIR-V cannot say all that the full optimizer may make of a program, and
  // spirv-opt trips over some of what the lesser ones leave for it to fold.
  SmallSetVector<unsigned, 4> Levels;
  for (unsigned Level : {How.Level, 1U, std::max(How.Level, 2U)})
    Levels.insert(Level);
  std::string FirstValid;
  std::string Problem;
  for (unsigned Level : Levels) {
    Expected<std::string> Binary = translate(*Whole, Level, How);
    if (!Binary)
      Problem += (Problem.empty() ? "at -O" : "; at -O") + utostr(Level) +
                 ", " + toString(Binary.takeError());
    else if (!errorToBool(tryOptimizing(*Binary)))
      return Binary;
    else if (FirstValid.empty())
      FirstValid = std::move(*Binary);
  }
  if (FirstValid.empty())
    return createStringError(Problem);
  return FirstValid;
}

} // namespace r600::tools
