// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tries a card, from the safest launch to the riskiest, and writes a report.

#include "Step.h"
#include "Tool.h"
#include "common/Settings.h"
#include "llvm/Support/FileSystem.h"
#include <sys/utsname.h>
#include <unistd.h>

using namespace llvm;
using namespace r600;
using namespace r600::selftest;
using namespace r600::tools;

static cl::opt<std::string>
    Output("o", cl::init("clover-selftest.txt"), cl::value_desc("file"),
           cl::cat(category()),
           cl::desc("The report (default clover-selftest.txt)"));
static cl::list<std::string>
    Skip("skip", cl::CommaSeparated, cl::value_desc("step,..."),
         cl::cat(category()),
         cl::desc("Leave out steps, such as one that hung the card"));
static cl::opt<unsigned>
    Milliseconds("milliseconds", cl::init(400), cl::value_desc("1..2000"),
                 cl::cat(category()),
                 cl::desc("The least that a timed launch takes (default 400)"));

namespace {

/// Each piece is on the disk before the next launch, which may hang the
/// machine.
class Report {
public:
  explicit Report(const std::string &Path) : Path(Path) {
    check(sys::fs::openFileForWrite(Path, Fd));
  }

  void add(const std::string &Text) {
    outs() << Text;
    outs().flush();
    raw_fd_ostream File(Fd, /*shouldClose=*/false, /*unbuffered=*/true);
    File << Text;
    check(File.error());
    fsync(Fd);
  }

private:
  void check(std::error_code Error) const {
    if (Error)
      fail(Path + ": " + Error.message());
  }

  std::string Path;
  int Fd = -1;
};

} // namespace

/// Nothing here tells of the machine's owner.
static std::string describeDevice() {
  const DeviceInfo &Info = device().Info;
  utsname System{};
  uname(&System);
  // A kernel that somebody built may have their name after the numbers.
  StringRef Release(System.release, strspn(System.release, "0123456789."));
  bool IsSimulated = *Info.Remark || !settings::Vgpu.get().empty();
  return r600::format(
      "r600-clover " R600_CLOVER_VERSION ", Linux %s, %s\n"
      "%s, %s: %u compute units, %u quad pipes, %u MHz, %zu MiB\n\n",
      Release.str().c_str(), System.machine, Info.Chip->Name,
      IsSimulated ? "simulated" : "a real card", Info.ComputeUnits,
      Info.QuadPipes, Info.Megahertz, Info.PoolBytes >> 20);
}

static Plan planSteps() {
  // Linux resets a card whose launch takes ten seconds.
  if (Milliseconds == 0 || Milliseconds > 2000)
    failUsage("--milliseconds must be from 1 to 2000");
  Plan Steps;
  addChecks(Steps);
  addDriverSteps(Steps);
  addExperiments(Steps);
  addTimings(Steps, Milliseconds / 1e3);
  for (const std::string &Name : Skip)
    if (std::ranges::count(Steps, Name, &Step::Name) == 0)
      failUsage("there is no step '" + Name + "'");
  return Steps;
}

static unsigned runSteps(const Plan &Steps, Bench &B, Report &Log) {
  unsigned Failures = 0;
  for (const Step &S : Steps) {
    Log.add(S.Name + ": ");
    try {
      Log.add((is_contained(Skip, S.Name) ? "skipped" : S.Run(B)) + "\n");
    } catch (const std::exception &E) {
      Log.add(r600::format("FAILED: %s\n", E.what()));
      ++Failures;
    }
  }
  return Failures;
}

int main(int Count, char **Values) try {
  parseCommandLine(ArrayRef<const char *>(Values, Count),
                   "Tests a Radeon HD 5000 or 6000, and writes a report.\n\n"
                   "  It may hang the card, so save your work first.\n");
  Plan Steps = planSteps();
  if (settings::Device.get().empty())
    setenv(settings::Device.Name, "drm", 1);
  if (opencl::allDevices().empty())
    return 1;

  std::string Path = installedFile("lib/selftest.clover");
  Bench B(orFail(readFile(Path), Path));
  Report Log(Output);
  Log.add(describeDevice());
  unsigned Failures = runSteps(Steps, B, Log);
  Log.add(r600::format("\n%u of %zu steps failed\n", Failures, Steps.size()));
  outs() << "The report is " << Output << ".\n";
  return Failures != 0;
} catch (const std::exception &E) {
  fail(E.what());
}
