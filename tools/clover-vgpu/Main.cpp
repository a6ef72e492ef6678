// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs a program with the software card behind radeon render nodes.

#include "Tool.h"
#include "simulator/vgpu/Settings.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include <cstring>
#include <unistd.h>

using namespace llvm;
using namespace r600;
using namespace r600::tools;

static cl::list<std::string>
    Chips("chip", cl::CommaSeparated, cl::value_desc("name,..."),
          cl::cat(category()),
          cl::desc("The chip of each card (default cypress), or 'none'"));
static cl::opt<unsigned> Vram(
    "vram", cl::value_desc("MiB"), cl::cat(category()),
    cl::desc("The memory of a card (default what is typical of its chip)"));
static cl::opt<unsigned> Lockup(
    "lockup", cl::value_desc("ms"), cl::cat(category()),
    cl::desc("Reset a card whose submission takes longer (default never)"));
static cl::list<std::string>
    Faults("fault", cl::CommaSeparated, cl::value_desc("kind:N,..."),
           cl::cat(category()),
           cl::desc("Fail the Nth request for 'memory', 'interrupt' the Nth "
                    "ioctl, or 'reset' the card in its Nth submission"));
static cl::opt<std::string>
    Log("log", cl::value_desc("file"), cl::cat(category()),
        cl::desc("List each submission, with the domains of its buffers"));
static cl::opt<bool>
    Deny("deny", cl::cat(category()),
         cl::desc("Refuse permission to open the render node"));
static cl::opt<std::string> Command(cl::Positional, cl::Required,
                                    cl::desc("<command> [<argument>...]"),
                                    cl::cat(category()));

static void prepend(const char *Name, const std::string &Item, char Separator) {
  const char *Old = std::getenv(Name);
  setenv(Name, (Old && *Old ? Item + Separator + Old : Item).c_str(), 1);
}

static void addFault(vgpu::Settings &Machine, StringRef Text) {
  auto [Kind, Number] = Text.split(':');
  unsigned *At = StringSwitch<unsigned *>(Kind)
                     .Case("memory", &Machine.NoMemoryAt)
                     .Case("interrupt", &Machine.InterruptAt)
                     .Case("reset", &Machine.ResetAt)
                     .Default(nullptr);
  if (!At || *At != 0 || Number.getAsInteger(10, *At) || *At == 0)
    failUsage("'" + Text +
              "' is not memory:N, interrupt:N or reset:N, each once and with N "
              "from 1");
}

static std::string startLog() {
  SmallString<128> Path(Log);
  int Fd = -1;
  // The command may change its folder.
  std::error_code Error = sys::fs::make_absolute(Path);
  if (!Error)
    Error = sys::fs::openFileForWrite(Path, Fd);
  if (Error)
    fail(Log + ": " + Error.message());
  return Path.str().str();
}

static vgpu::Settings describeMachine() {
  constexpr unsigned MaxCards = 16, MinVram = 16, MaxVram = 4096;
  vgpu::Settings Machine;
  if (Chips.empty())
    Chips.push_back("cypress");
  for (const std::string &Name : Chips) {
    if (const isa::Chip *C = llvm::clover::findChip(Name))
      Machine.Chips.push_back(C);
    else if (Name != "none")
      failUsage(llvm::clover::describeUnknownChip(Name));
  }
  if (Machine.Chips.size() > MaxCards)
    failUsage("there can be at most " + Twine(MaxCards) + " cards");
  if (Vram.getNumOccurrences() != 0 && (Vram < MinVram || Vram > MaxVram))
    failUsage("--vram must be from " + Twine(MinVram) + " to " +
              Twine(MaxVram));
  for (const std::string &Text : Faults)
    addFault(Machine, Text);
  Machine.Deny = Deny;
  Machine.VramMebibytes = Vram;
  Machine.LockupMilliseconds = Lockup;
  Machine.Log = Log.empty() ? "" : startLog();
  return Machine;
}

int main(int Argc, char **Argv) {
  // What follows the command is not ours to parse.
  int First = 1;
  while (First < Argc && Argv[First][0] == '-')
    First += is_contained({"chip", "vram", "lockup", "fault", "log"},
                          StringRef(Argv[First]).ltrim('-'))
                 ? 2
                 : 1;
  parseCommandLine(
      {Argv, size_t(std::min(First + 1, Argc))},
      "Runs a command with the software card behind a radeon render node.\n");
  describeMachine().publish();
  std::string Folder = installedFile("lib/vgpu");
  if (Folder.find_first_of(":;") != std::string::npos)
    fail("the dynamic loader cannot take a path with ':' or ';': " + Folder);

  // LD_PRELOAD would split a path at its spaces.
  prepend("LD_LIBRARY_PATH", Folder, ':');
  prepend("LD_PRELOAD", "libclover-vgpu-preload.so", ':');
  // Mesa moves tiled textures by drawing.
  prepend("R600_DEBUG", "notiling", ',');
  // Clover lists no device of its own accord, as these chips lack its images.
  setenv("CLOVER_DEVICE_VERSION_OVERRIDE", "1.1", 0);
  setenv("CLOVER_DEVICE_CLC_VERSION_OVERRIDE", "1.1", 0);

  execvp(Argv[First], Argv + First);
  int Reason = errno;
  printError("cannot run " + Command + ": " + std::strerror(Reason));
  return Reason == ENOENT ? 127 : 126;
}
