// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs Clang, the back end and the validator.

#include "Convert.h"
#include "AMDGPUClover/Link/CloverLink.h"
#include "AMDGPUClover/Support/Subprocess.h"
#include "Tool.h"
#include "spirv/Binary.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <spirv-tools/optimizer.hpp>

using namespace llvm;

namespace r600::tools {

/// Returns the output of a filter.
static Expected<std::string> run(ArrayRef<std::string> Command,
                                 StringRef Input) {
  Expected<clover::ProcessResult> Done = clover::runProcess(Command, Input);
  if (!Done)
    return Done.takeError();
  if (!Done->Succeeded)
    return createStringError(sys::path::filename(Command[0]) + " failed: " +
                             StringRef(Done->Errors).split('\n').first);
  return std::move(Done->Output);
}

static Expected<std::unique_ptr<Module>>
compile(StringRef Source, const Conversion &How, LLVMContext &Context) {
  // Our chips have no generic address space, which OpenCL C 3.0 would assume.
  std::string Features = "-cl-ext=-__opencl_c_generic_address_space,"
                         "-__opencl_c_pipes,-__opencl_c_device_enqueue";
  // Only when it optimizes does Clang write the body of an inline function.
  std::string Clang = How.ToolFolder + "/clang";
  SmallVector<std::string> Command = {Clang,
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
                                      "-"};
  append_range(Command, How.Options);
  Command.append({"-x", "cl", "--", Source.str()});
  std::string Piped = Source == "-" ? orFail(readFile(Source), Source) : "";
  Expected<clover::ProcessResult> Done = clover::runProcess(Command, Piped);
  if (!Done)
    return Done.takeError();
  errs() << Done->Errors;
  if (!Done->Succeeded)
    return createStringError("clang failed");
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIR({Done->Output, Source}, Problem, Context);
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
  if (Error E = prepareForBackend(*M))
    return E;

  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(*M, OS);
  // As a process, a fault of the back end is only an error.
  std::string Target =
      (How.Is64Bit ? "spirv64v1." : "spirv32v1.") + utostr(How.MinorVersion);
  Expected<std::string> Plain = run(
      {How.ToolFolder + "/llc", "-mtriple", Target + "-unknown-unknown-opencl",
       "-O0", "-filetype=obj", ("--spirv-ext=+" + NeedlessExtension).str()},
      Bitcode);
  if (!Plain)
    return Plain;
  Expected<std::string> Binary = finish(*Plain, *M);
  if (!Binary)
    return Binary;
  if (Error E = spirv::validate(*Binary, How.MinorVersion))
    return E;
  return Binary;
}

bool survivesOptimizer(StringRef Bytes) {
  spvtools::Optimizer Optimizer(SPV_ENV_UNIVERSAL_1_6);
  Optimizer.RegisterPerformancePasses();
  std::vector<uint32_t> Words = spirv::toWords(Bytes), Optimized;
  return Optimizer.Run(Words.data(), Words.size(), &Optimized) &&
         spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Validate(Optimized);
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
    else if (!errorToBool(
                 run({How.ToolFolder + "/clover-spirv", OptimizerOption.str()},
                     *Binary)
                     .takeError()))
      return Binary;
    else if (FirstValid.empty())
      FirstValid = std::move(*Binary);
  }
  if (FirstValid.empty())
    return createStringError(Problem);
  return FirstValid;
}

} // namespace r600::tools
