// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Keeps the places that a process has reported.

#include "simulator/checker/Reports.h"
#include "common/Process.h"
#include <mutex>

namespace r600::card {

namespace {

struct Tally {
  std::mutex Lock;
  std::set<std::string> Mistakes, Unchecked;
  size_t FaultyLaunches = 0;
};

} // namespace

static Tally &tally();

static void printCount() {
  Tally &T = tally();
  std::lock_guard Guard(T.Lock);
  if (size_t Count = T.Mistakes.size(); Count != 0)
    log(format("checking found %zu mistake%s, in %zu launch%s", Count,
               Count == 1 ? "" : "s", T.FaultyLaunches,
               T.FaultyLaunches == 1 ? "" : "es"),
        /*IsUrgent=*/true);
}

/// It is never destroyed, since a queue may still run as the process ends.
static Tally &tally() {
  static Tally *Instance = (std::atexit(printCount), new Tally);
  return *Instance;
}

void warnOfUncheckedKernel(const std::string &Name) {
  std::lock_guard Guard(tally().Lock);
  if (tally().Unchecked.insert(Name).second)
    log("kernel '" + Name +
            "' is NOT checked for races, barriers or unset values, since it "
            "came as a binary without probes; build it from source, or with "
            "clang -fsanitize=address",
        /*IsUrgent=*/true);
}

void Reports::print(const char *Rule, const ProbeRecord &At,
                    std::string_view Text) {
  size_t End = std::min(Text.find('\n'), Text.size());
  std::string Place(At.Place);
  Fault Mistake(Rule, (Place.empty() ? "" : Place + ": ") +
                          std::string(Text.substr(0, End)));
  Mistake.WasPrinted = true;
  std::string Kernel = "kernel '" + L.kernelName() + "': ";
  std::string Key = Kernel + Rule +
                    (Place.empty() ? std::to_string(At.Address) : Place) +
                    std::string(At.Source);
  std::lock_guard Guard(tally().Lock);
  if (tally().Mistakes.insert(Key).second)
    log(Kernel + Mistake.what() + std::string(At.Source) +
            std::string(Text.substr(End)),
        /*IsUrgent=*/true);
  if (!First) {
    First = Mistake;
    ++tally().FaultyLaunches;
  }
}

void Reports::finish() {
  if (First)
    throw Fault(*First);
}

} // namespace r600::card
