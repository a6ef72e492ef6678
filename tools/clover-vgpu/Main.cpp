// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs a program with the software card behind a radeon render node.

#include "Tool.h"
#include "isa/Chip.h"
#include "vgpu/Settings.h"
#include <cstring>
#include <unistd.h>

using namespace llvm;
using namespace r600;
using namespace r600::tools;

static cl::opt<std::string>
    Chip("chip", cl::init("cypress"), cl::value_desc("name"),
         cl::cat(category()),
         cl::desc("The chip to present (default cypress), or 'none'"));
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

int main(int Argc, char **Argv) {
  // What follows the command is not ours to parse.
  int First = 1;
  while (First < Argc && Argv[First][0] == '-')
    First += StringRef(Argv[First]).ltrim('-') == "chip" ? 2 : 1;
  parseCommandLine(
      {Argv, size_t(std::min(First + 1, Argc))},
      "Runs a command with the software card behind a radeon render node.\n");
  if (Chip != "none" && !isa::findChip(Chip))
    failUsage(isa::describeUnknownChip(Chip));
  std::string Folder = installedFile("lib/vgpu");
  if (Folder.find_first_of(":;") != std::string::npos)
    fail("the dynamic loader cannot take a path with ':' or ';': " + Folder);

  setenv(vgpu::ChipSetting, Chip.c_str(), 1);
  setenv(vgpu::DenySetting, Deny ? "1" : "", 1);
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
