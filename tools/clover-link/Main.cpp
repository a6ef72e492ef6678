// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Links objects, libraries, SPIR and SPIR-V as IR. Clang's driver runs it.

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/Format/FatBinary.h"
#include "AMDGPUClover/Format/Module.h"
#include "AMDGPUClover/Link/CloverLink.h"
#include "Declarations.h"
#include "Tool.h"
#include "spirv/Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TargetParser/CloverTargetParser.h"
#include <deque>

using namespace llvm;
using namespace llvm::clover;
using namespace r600::tools;

namespace {

enum class Product : uint8_t {
  Bitcode,
  Object,
  Library,
  Constants,
  Declarations
};

cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore, cl::desc("FILE..."),
                             cl::cat(category()));
cl::opt<std::string> Output("o", cl::Required, cl::value_desc("file"),
                            cl::desc("Where to write; - is standard output"),
                            cl::cat(category()));
cl::opt<Product>
    Emit("emit", cl::desc("What to write"), cl::cat(category()),
         cl::values(
             clEnumValN(Product::Bitcode, "bitcode",
                        "Bare bitcode, for clang or llc (the default)"),
             clEnumValN(Product::Object, "object", "A compiled object"),
             clEnumValN(Product::Library, "library", "A library"),
             clEnumValN(Product::Constants, "constants",
                        "A list of the specialization constants"),
             clEnumValN(Product::Declarations, "declarations",
                        "An executable's kernels, as empty ones in OpenCL C")));
cl::list<std::string>
    Constants("spec-constant", cl::value_desc("id=value"), cl::cat(category()),
              cl::desc("Set a specialization constant of the SPIR-V inputs"));
cl::opt<std::string> BuiltinsArchive(
    "builtins", cl::value_desc("archive"), cl::cat(category()),
    cl::desc("The built-ins whose types SPIR's calls must be fitted to"));
cl::list<std::string> Attributes(
    "attribute", cl::value_desc("name[=value]"), cl::cat(category()),
    cl::desc("Give each function this attribute, as an option to the backend"));
cl::list<std::string>
    Chips("join", cl::CommaSeparated, cl::value_desc("chip,..."),
          cl::cat(category()),
          cl::desc("Put the executables for these chips into one file"));
cl::opt<bool> SkipsMissing(
    "skip-missing", cl::cat(category()),
    cl::desc("With --join, leave out a chip whose file is empty or missing"));
cl::opt<std::string>
    LayoutName("layout", cl::init("mesa-25.1"), cl::value_desc("release"),
               cl::desc("Write the container for this Mesa release"),
               cl::cat(category()));

template <typename T> T orExit(Expected<T> Value) {
  if (!Value)
    fail(toString(Value.takeError()));
  return std::move(*Value);
}

std::string listConstants() {
  std::string Text = "id bytes\n";
  for (StringRef Path : Inputs)
    for (auto [ID, Size] : orFail(r600::spirv::listSpecializationConstants(
                                      orFail(readFile(Path), Path)),
                                  Path))
      Text += (Twine(ID) + " " + Twine(Size) + "\n").str();
  return Text;
}

std::string joinExecutables() {
  if (Chips.size() != Inputs.size())
    failUsage("--join takes one chip for each file");
  std::deque<std::string> Files;
  std::vector<StringRef> Skipped;
  FatBinary Joined;
  for (auto [Name, Path] : zip(Chips, Inputs)) {
    if (uint64_t Size = 0;
        SkipsMissing && (sys::fs::file_size(Path, Size) || Size == 0)) {
      Skipped.push_back(Name);
      continue;
    }
    StringRef File = Files.emplace_back(orFail(readFile(Path), Path));
    const Chip *Target = findChip(Name);
    if (!Target)
      failUsage(describeUnknownChip(Name));
    if (orFail(readExecutable(File), Path).Chip != Target->CodeName)
      fail(Twine(Path) + " is not for " + Name);
    Joined.add(Name, File);
  }
  if (!Skipped.empty())
    printWarning("the file has no code for " + join(Skipped, ", ") +
                 "; -mcpu=" + Skipped.front() + " shows why");
  return orExit(Joined.write());
}

std::string listDeclarations() {
  std::string File = orFail(readFile(Inputs.front()), Inputs.front());
  if (FatBinary::isFatBinary(File)) {
    FatBinary All = orExit(FatBinary::read(File));
    File = All.extract(All.members().front());
  }
  return declareKernels(orFail(readExecutable(File), Inputs.front()));
}

void printDiagnostic(const DiagnosticInfo *Info, void *) {
  std::string Text;
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  Info->print(Printer);
  if (Info->getSeverity() == DS_Error)
    printError(Text);
}

r600::spirv::Specialization parseConstants() {
  r600::spirv::Specialization Given;
  for (StringRef Constant : Constants) {
    auto [Name, Value] = Constant.split('=');
    uint32_t ID = 0;
    if (!to_integer(Name, ID))
      fail("there is no specialization constant '" + Name + "'");
    Given.Values[ID] = Value;
  }
  return Given;
}

/// The IR stays as the front end wrote it, since it is optimized as a whole.
std::string link() {
  LLVMContext Context;
  Context.setDiagnosticHandlerCallBack(printDiagnostic);
  r600::spirv::Specialization Given = parseConstants();
  auto ReadSPIRV = [&](StringRef Bytes) {
    return r600::spirv::read(Bytes, Given, Context);
  };
  std::unique_ptr<Module> M =
      orExit(linkFiles(Inputs,
                       {BuiltinsArchive, ReadSPIRV, Attributes,
                        /*IsWholeProgram=*/Emit == Product::Bitcode},
                       Context));
  for (uint32_t ID : make_first_range(Given.Values))
    if (!Given.Found.contains(ID))
      fail("there is no specialization constant '" + Twine(ID) + "'");
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(*M, OS, /*ShouldPreserveUseListOrder=*/true);
  if (Emit == Product::Bitcode)
    return Bitcode;
  return wrapModule(Bitcode,
                    Emit == Product::Library ? SectionType::Library
                                             : SectionType::Object,
                    orExit(Layout::parse(LayoutName)));
}

} // namespace

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  parseCommandLine({Argv, size_t(Argc)},
                   "Links objects, libraries, SPIR and SPIR-V for r600-clover");
  std::string Bytes;
  if (!Chips.empty())
    Bytes = joinExecutables();
  else if (Emit == Product::Declarations)
    Bytes = listDeclarations();
  else
    Bytes = Emit == Product::Constants ? listConstants() : link();
  if (Error E = writeToOutput(Output, [&](raw_ostream &OS) {
        OS << Bytes;
        return Error::success();
      }))
    fail(toString(std::move(E)));
}
