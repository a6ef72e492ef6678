// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Builds clang's command line, and decides what a result depends on.

#include "compiler/Compiler.h"
#include "AMDGPUClover/Support/Subprocess.h"
#include "common/Process.h"
#include "compiler/ProgramCache.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include <algorithm>
#include <fstream>
#include <unistd.h>

namespace r600::opencl {

namespace fs = std::filesystem;

const fs::path &compilerPath() {
  static const std::string Setting = settings::Clang.get();
  static const fs::path Path = Setting.empty()
                                   ? findInstallation() / "bin/clang"
                                   : fs::absolute(Setting);
  return Path;
}

bool hasCompiler() { return access(compilerPath().c_str(), X_OK) == 0; }

/// Changes whenever the compiler or its built-ins are built or installed anew.
static std::string describeCompiler() {
  fs::path Libraries = compilerPath().parent_path().parent_path() / "lib";
  fs::path Builtins = Libraries / "clang" / std::to_string(LLVM_VERSION_MAJOR) /
                      "lib/r600-clover";
  std::string Text = compilerPath();
  for (const fs::path &File :
       {compilerPath(), compilerPath().parent_path() / "clover-link",
        Libraries / "clover-plugin.so", Builtins / "builtins-cypress.a",
        Builtins / "builtins-cedar.a"}) {
    std::error_code Ignored;
    Text +=
        format(" %ju %ld", fs::file_size(File, Ignored),
               fs::last_write_time(File, Ignored).time_since_epoch().count());
  }
  return Text;
}

static std::vector<std::string> makeCommand(const CompileJob &Job) {
  std::vector<std::string> Command = {compilerPath(),
                                      "--target=r600-clover",
                                      std::string("-mcpu=") + Job.Chip->Name,
                                      "-fno-crash-diagnostics",
                                      "-Qunused-arguments",
                                      "-Wno-clover-mesa",
                                      "-Wno-clover-scratch",
                                      "-Wno-error=clover-limits",
                                      "-o",
                                      "-"};
  if (Job.Output == CompileJob::Object)
    Command.insert(Command.end(), {"-c", "-flto"});
  if (Job.Output == CompileJob::Library)
    Command.emplace_back("-r");
  Command.insert(Command.end(), Job.Options.begin(), Job.Options.end());
  // With -c, the driver would pass over a file of no known type.
  if (Job.Output == CompileJob::Object && !Job.Modules.empty())
    Command.insert(Command.end(), {"-x", "ir"});
  for (size_t I = 0; I != Job.Modules.size(); ++I)
    Command.push_back(llvm::clover::pathOfPassedFile(I));
  if (Job.Source)
    Command.insert(Command.end(), {"-x", "cl", "-"});
  return Command;
}

static CompileResult run(llvm::ArrayRef<std::string> Command,
                         const CompileJob &Job) {
  std::vector<llvm::StringRef> Files(Job.Modules.begin(), Job.Modules.end());
  auto Done = llvm::clover::runProcess(Command, Job.Source.value_or(""), Files);
  if (!Done)
    return {"", "error: " + toString(Done.takeError()) + "\n"};
  if (Done->Succeeded && !Done->Output.empty())
    return {std::move(Done->Output), std::move(Done->Errors)};
  return {"", Done->Errors.empty()
                  ? "error: the compiler failed without a message\n"
                  : Done->Errors};
}

/// Whether the preprocessor might look beyond the text: at files or the clock.
static bool mayReadOutside(std::string_view Text) {
  std::string Joined(Text);
  // This also joins a word that is continued on the next line.
  std::erase_if(Joined,
                [](char C) { return C == '\\' || C == '\n' || C == '\r'; });
  return std::ranges::any_of(
      std::array{"include", "import", "embed", "__DATE", "__TIME"},
      [&](const char *Word) { return Joined.find(Word) != std::string::npos; });
}

static CompileResult runCached(const std::vector<std::string> &Command,
                               const CompileJob &Job) {
  std::optional<ProgramCache> Cache = ProgramCache::fromEnvironment();
  if (!Cache)
    return run(Command, Job);

  std::string Compiler = describeCompiler();
  std::vector<std::string_view> Inputs(Command.begin(), Command.end());
  Inputs.push_back(Job.Source.value_or(""));
  bool ReadsOutside = Job.Source && std::ranges::any_of(Inputs, mayReadOutside);
  Inputs.push_back(Compiler);
  Inputs.insert(Inputs.end(), Job.Modules.begin(), Job.Modules.end());

  // Only the preprocessor knows which headers it would find today.
  std::vector<std::string> Preprocess = Command;
  Preprocess.emplace_back("-E");
  auto Expand = [&] { return ReadsOutside ? run(Preprocess, Job).Binary : ""; };
  std::string Expanded = Expand();
  Inputs.push_back(Expanded);

  std::string Key = ProgramCache::makeKey(Inputs);
  if (std::optional<CompileResult> Found = Cache->load(Key))
    return std::move(*Found);
  CompileResult Result = run(Command, Job);
  // A header may have been edited meanwhile.
  if (!Result.Binary.empty() && Expand() == Expanded)
    Cache->store(Key, Result);
  return Result;
}

static CompileResult runWithHeaders(std::vector<std::string> Command,
                                    const CompileJob &Job) {
  llvm::SmallString<128> Made;
  if (std::error_code Failure =
          llvm::sys::fs::createUniqueDirectory("r600-clover", Made))
    throw std::system_error(Failure, "cannot make a folder for the headers");
  fs::path Folder = Made.c_str();
  llvm::scope_exit Remove([&] {
    std::error_code Ignored;
    fs::remove_all(Folder, Ignored);
  });
  // A name may start with "../", so the search starts deep enough for all.
  size_t Depth = 0;
  for (const auto &[Name, Contents] : Job.Headers)
    Depth = std::max(Depth, llvm::StringRef(Name).count(".."));
  fs::path Inner = Folder;
  for (; Depth != 0; --Depth)
    Inner /= "r600-clover";
  fs::create_directories(Inner);
  for (const auto &[Name, Contents] : Job.Headers) {
    if (Name.empty() || fs::path(Name).is_absolute())
      throw std::runtime_error("the header name '" + Name +
                               "' is not a relative path");
    fs::create_directories((Inner / Name).parent_path());
    if (!(std::ofstream(Inner / Name) << Contents << std::flush))
      throw std::runtime_error("cannot write the header '" + Name + "'");
  }
  Command.insert(Command.begin() + 1, {"-I", Inner});
  return run(Command, Job);
}

CompileResult compile(const CompileJob &Job) {
  try {
    return Job.Headers.empty() ? runCached(makeCommand(Job), Job)
                               : runWithHeaders(makeCommand(Job), Job);
  } catch (const std::runtime_error &E) {
    return {"", format("error: %s\n", E.what())};
  }
}

CompileResult listSpecializationConstants(std::string_view Module) {
  return compile(
      {.Options = {"-Wl,--list-spec-constants"}, .Modules = {Module}});
}

} // namespace r600::opencl
