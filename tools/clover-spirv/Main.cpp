// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Converts kernel files, or a folder of them, to SPIR-V.

#include "Convert.h"
#include "Tool.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace r600::tools;

static cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("<file>... | <folder>"),
                                    cl::cat(category()));
static cl::opt<std::string>
    Output("o", cl::value_desc("path"), cl::cat(category()),
           cl::desc("The module, or a folder for the modules (default: named "
                    "after the source)"));
static cl::opt<unsigned> Level("O", cl::Prefix, cl::init(2),
                               cl::value_desc("0-3"), cl::cat(category()),
                               cl::desc("The optimization level (default 2)"));
static cl::list<std::string> Macros("D", cl::Prefix,
                                    cl::value_desc("name[=value]"),
                                    cl::desc("Define a macro"),
                                    cl::cat(category()));
static cl::list<std::string> Includes("I", cl::Prefix, cl::value_desc("folder"),
                                      cl::desc("Look for headers here"),
                                      cl::cat(category()));
static cl::list<std::string> Language("cl-", cl::AlwaysPrefix,
                                      cl::value_desc("option"),
                                      cl::desc("Any of Clang's OpenCL options"),
                                      cl::cat(category()));
/// LLVM's library may have an option of this name, which we do not need.
static StringRef takeOver(StringRef Name) {
  if (cl::Option *Old = cl::getRegisteredOptions().lookup(Name))
    Old->removeArgument();
  return Name;
}
static cl::list<std::string> Warnings(takeOver("W"), cl::AlwaysPrefix,
                                      cl::value_desc("warning"),
                                      cl::desc("Any of Clang's -W options"),
                                      cl::cat(category()));
static cl::opt<bool> NoWarnings("w", cl::desc("Print no warnings"),
                                cl::cat(category()));
static cl::opt<bool> Is64Bit("m64",
                             cl::desc("Use 64-bit pointers (Physical64)"),
                             cl::cat(category()));
static cl::opt<std::string>
    Version("spirv-version", cl::init("1.2"), cl::value_desc("1.0-1.4"),
            cl::cat(category()),
            cl::desc("The newest version to write (default 1.2)"));

static Conversion readOptions(const char *Program) {
  if (Level > 3)
    failUsage("the optimization level is from 0 to 3");
  if (!is_contained(std::array{"1.0", "1.1", "1.2", "1.3", "1.4"}, Version))
    failUsage("the SPIR-V version is from 1.0 to 1.4");
  std::string Self = sys::fs::getMainExecutable(Program, &Inputs);
  // The same -W options can then be given to clang -target r600-clover.
  Conversion How{sys::path::parent_path(Self).str(),
                 {"-Wno-unknown-warning-option"},
                 is_contained(Language, "opt-disable") ? 0 : Level.getValue(),
                 Is64Bit,
                 unsigned(Version.back() - '0')};
  if (!is_contained(Warnings, "error"))
    append_range(How.Options,
                 std::array{"-Wno-error=incompatible-pointer-types",
                            "-Wno-error=parentheses"});
  for (auto [Prefix, Values] : {std::pair{"-D", &Macros},
                                {"-I", &Includes},
                                {"-W", &Warnings},
                                {"-cl-", &Language}})
    for (const std::string &Value : *Values)
      if (Values != &Language || Value != "opt-disable")
        How.Options.push_back(Prefix + Value);
  if (NoWarnings)
    How.Options.emplace_back("-w");
  else if (is_contained(Language, "fp32-correctly-rounded-divide-sqrt"))
    printWarning("SPIR-V cannot record -cl-fp32-correctly-rounded-divide-sqrt; "
                 "give it when you build the module");
  return How;
}

static bool convertTo(ArrayRef<std::string> Sources, StringRef Path,
                      const Conversion &How) {
  Expected<std::string> Module = convert(Sources, How);
  Error E =
      !Module ? Module.takeError() : writeToOutput(Path, [&](raw_ostream &OS) {
        OS << *Module;
        return Error::success();
      });
  if (!E)
    return true;
  printError(Sources.front() + ": " + toString(std::move(E)));
  return false;
}

static bool convertFolder(StringRef Folder, const Conversion &How) {
  std::set<std::string> Sources;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && It != End; It.increment(Failure))
    if (sys::path::extension(It->path()).equals_insensitive(".cl") &&
        sys::fs::is_regular_file(It->path()) &&
        !sys::path::filename(It->path()).starts_with("."))
      Sources.insert(It->path());
  if (Failure || Sources.empty())
    fail(Folder + ": " + (Failure ? Failure.message() : "it has no .cl file"));

  size_t Converted = 0;
  for (const std::string &Source : Sources) {
    SmallString<128> Path(Output.empty() ? Folder : Output);
    sys::path::append(Path, StringRef(Source).drop_front(Folder.size()));
    sys::path::replace_extension(Path, "spv");
    // If this fails, so does the write, which names the path.
    std::ignore = sys::fs::create_directories(sys::path::parent_path(Path));
    Converted += convertTo(Source, Path, How);
  }
  outs() << Converted << " converted, " << Sources.size() - Converted
         << " failed\n";
  return Converted == Sources.size();
}

int main(int Argc, char **Argv) {
  if (Argc == 2 && Argv[1] == OptimizerOption)
    return survivesOptimizer(orFail(readFile("-"), "-")) ? 0 : 1;
  parseCommandLine({Argv, size_t(Argc)},
                   "Turns OpenCL C into SPIR-V that spirv-val accepts.\n");
  Conversion How = readOptions(Argv[0]);
  if (Inputs.size() == 1 && sys::fs::is_directory(Inputs.front()))
    return convertFolder(Inputs.front(), How) ? 0 : 1;
  if (any_of(Inputs, [](const std::string &Path) {
        return sys::fs::is_directory(Path);
      }))
    failUsage("a folder must be the only input");
  return convertTo(Inputs,
                   Output.empty()
                       ? (sys::path::stem(Inputs.front()) + ".spv").str()
                       : Output,
                   How)
             ? 0
             : 1;
}
