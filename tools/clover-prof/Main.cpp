// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs a program on the software card, and says where a Radeon would spend its
/// time.

#include "AMDGPUClover/ISA/Support.h"
#include "Profile.h"
#include "Tool.h"
#include "common/Settings.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <csignal>

using namespace llvm;
using namespace r600;
using namespace r600::tools;

static cl::opt<std::string> Program(cl::Positional, cl::Required,
                                    cl::desc("<command>"), cl::cat(category()));
static cl::list<std::string>
    Arguments(cl::ConsumeAfter, cl::desc("<argument>..."), cl::cat(category()));
static cl::opt<std::string>
    Chip("chip", cl::value_desc("name"), cl::cat(category()),
         cl::desc("Estimate for this chip (default that of R600_CLOVER_DEVICE, "
                  "or cypress)"));
static cl::opt<std::string>
    Output("o", cl::value_desc("file"), cl::cat(category()),
           cl::desc("Write the summary here, and not to standard error"));
static cl::opt<std::string>
    Timeline("timeline", cl::value_desc("file"), cl::init("clover-prof.json"),
             cl::cat(category()),
             cl::desc("Write the timeline here (default clover-prof.json)"));
static cl::opt<unsigned>
    Lines("lines", cl::value_desc("count"), cl::init(5), cl::cat(category()),
          cl::desc("Show so many source lines of each kernel"));

static int run(StringRef Folder) {
  setenv(settings::Profile.Name, Folder.str().c_str(), 1);
  setenv(settings::Device.Name, Chip.c_str(), 1);
  setenv("OCL_ICD_VENDORS", installedFile("lib/libr600clover.so").c_str(), 1);
  ErrorOr<std::string> Path = sys::findProgramByName(Program);
  std::vector<StringRef> Words = {Program};
  append_range(Words, Arguments);
  // Ctrl-C ends the program, and what it has done so far is still reported.
  std::signal(SIGINT, [](int) {});
  std::string Problem = Path ? "" : Path.getError().message();
  int Status =
      Path ? sys::ExecuteAndWait(*Path, Words, std::nullopt, {}, 0, 0, &Problem)
           : -1;
  if (Status < 0)
    printError(Program + ": " + Problem);
  return Status;
}

static Error report(StringRef Folder) {
  Expected<std::vector<ProfiledCommand>> Commands = readProfile(Folder);
  if (!Commands)
    return Commands.takeError();
  if (none_of(*Commands, std::mem_fn(&ProfiledCommand::isLaunch)))
    printWarning("the program launched no kernel on our device");
  auto Write = [](StringRef Path, function_ref<void(raw_ostream &)> Print) {
    return writeToOutput(Path, [&](raw_ostream &OS) {
      Print(OS);
      return Error::success();
    });
  };
  auto Summarize = [&](raw_ostream &OS) { printSummary(OS, *Commands, Lines); };
  if (Output.empty())
    Summarize(errs());
  else if (Error E = Write(Output, Summarize))
    return E;
  return Write(Timeline,
               [&](raw_ostream &OS) { printTimeline(OS, *Commands); });
}

int main(int Argc, char **Argv) {
  parseCommandLine({Argv, size_t(Argc)},
                   "Runs an OpenCL program on the software card, and estimates "
                   "where a Radeon would spend its time.\n");
  if (Chip.empty())
    Chip = llvm::clover::findChipOrDefault(settings::Device.get()).Name;
  if (!llvm::clover::findChip(Chip))
    failUsage(llvm::clover::describeUnknownChip(Chip));
  SmallString<128> Folder;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("clover-prof", Folder))
    fail("cannot make a folder for the records: " + Failure.message());
  scope_exit Remove([&] { std::ignore = sys::fs::remove_directories(Folder); });

  int Status = run(Folder);
  // It could not be started.
  if (Status == -1)
    return 1;
  if (Error E = report(Folder)) {
    printError(toString(std::move(E)));
    return 1;
  }
  return Status < 0 ? 1 : Status;
}
