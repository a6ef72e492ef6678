// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs Clang, the translator and the validator.

#include "Convert.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace r600::tools {

static Error makeError(const Twine &Message) {
  return createStringError(inconvertibleErrorCode(), Message);
}

namespace {
/// It is also removed after a signal.
class Scratch {
public:
  Scratch() : File(create()) {}
  ~Scratch() { consumeError(File ? File->discard() : File.takeError()); }
  Error check() {
    return File ? Error::success() : makeError("cannot make a temporary file");
  }
  StringRef path() { return File->TmpName; }
  std::string read() {
    auto Buffer = MemoryBuffer::getFile(path());
    return Buffer ? (*Buffer)->getBuffer().str() : "";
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
    return makeError(Command[0] + " is not installed");
  Optional<StringRef> Errors = Log ? Optional(Log->path()) : None;
  if (sys::ExecuteAndWait(*Program, Command, None, {None, Errors, Errors}) == 0)
    return Error::success();
  return makeError(
      Command[0] + " failed" +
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
  SmallVector<StringRef> Command = {"clang-15",
                                    "-target",
                                    How.Is64Bit ? "spir64" : "spir",
                                    "-O2",
                                    "-Xclang",
                                    "-disable-llvm-passes",
                                    "-Xclang",
                                    "-disable-lifetime-markers",
                                    "-Xclang",
                                    "-no-opaque-pointers",
                                    "-Xclang",
                                    Features,
                                    "-cl-kernel-arg-info",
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
    return makeError(Problem.getMessage());
  for (Function &F : *M)
    if (F.hasAvailableExternallyLinkage())
      F.setLinkage(GlobalValue::InternalLinkage);
  return M;
}

static Expected<std::string> translate(const Module &Original, unsigned Level,
                                       const Conversion &How) {
  std::unique_ptr<Module> M = CloneModule(Original);
  optimize(*M, Level);
  prepareForTranslator(*M);

  Scratch Bitcode, Result, Log;
  if (Error E =
          joinErrors(Bitcode.check(), joinErrors(Result.check(), Log.check())))
    return E;
  if (Error E = writeToOutput(Bitcode.path(), [&](raw_ostream &OS) {
        WriteBitcodeToFile(*M, OS);
        return Error::success();
      }))
    return E;
  if (Error E = run({"llvm-spirv-15", "--spirv-max-version", How.MaxVersion,
                     "--preserve-ocl-kernel-arg-type-metadata-through-string",
                     Bitcode.path(), "-o", Result.path()},
                    &Log))
    return E;
  if (Error E = run(
          {"spirv-val", "--target-env", "spv" + How.MaxVersion, Result.path()},
          &Log))
    return E;
  return Result.read();
}

static bool canBeOptimized(StringRef Binary) {
  Scratch Input, Log;
  if (errorToBool(joinErrors(Input.check(), Log.check())))
    return false;
  return !errorToBool(writeToOutput(Input.path(),
                                    [&](raw_ostream &OS) {
                                      OS << Binary;
                                      return Error::success();
                                    })) &&
         !errorToBool(
             run({"spirv-opt", "-O", Input.path(), "-o", "/dev/null"}, &Log));
}

Expected<std::string> convert(ArrayRef<std::string> Sources,
                              const Conversion &How) {
  LLVMContext Context;
  Context.setOpaquePointers(false);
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
        return makeError("'" + demangle(New.getName().str()) +
                         "' is defined again in " + Source);
    if (Linker::linkModules(*Whole, std::move(*Part)))
      return makeError(Source + " does not link");
  }

  // SPIR-V cannot say all that the full optimizer may make of a program, and
  // spirv-opt crashes on a branch that the lesser ones leave for it to fold.
  SmallSetVector<unsigned, 4> Levels;
  for (unsigned Level : {How.Level, 1U, std::max(How.Level, 2U)})
    Levels.insert(Level);
  std::string FirstValid;
  std::string Problem;
  for (unsigned Level : Levels) {
    Expected<std::string> Binary = translate(*Whole, Level, How);
    if (!Binary)
      Problem = toString(Binary.takeError());
    else if (canBeOptimized(*Binary))
      return Binary;
    else if (FirstValid.empty())
      FirstValid = std::move(*Binary);
  }
  if (FirstValid.empty())
    return makeError(Problem);
  return FirstValid;
}

} // namespace r600::tools
