// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Shows and verifies Clover binaries.

#include "AMDGPUClover/ISA/Validator.h"
#include "Report.h"
#include "Tool.h"

using namespace llvm;
using namespace r600::tools;

static cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("<file>..."), cl::cat(category()));
static cl::opt<bool> Json("json", cl::desc("Print JSON"), cl::cat(category()));
static cl::opt<bool> NoDisassembly("no-disassembly",
                                   cl::desc("Leave out the code"),
                                   cl::cat(category()));
static cl::opt<bool>
    Verify("verify",
           cl::desc("Only check the code against the hardware's rules"),
           cl::cat(category()));

static cl::opt<bool> Strict(
    "strict", cl::cat(category()),
    cl::desc("With --verify, also fail for the rules on which sources differ"));

/// Returns whether the file passes. A listing is only stopped by what cannot be
/// decoded.
static bool reportFaults(const Report &R) {
  using namespace r600::isa;
  bool Passes = true;
  for (const KernelReport &K : R.Kernels) {
    if (!Verify && (NoDisassembly || !K.Listing.empty()))
      continue;
    for (const r600::Fault &F : K.Faults) {
      Severity Weight = getSeverity(F);
      if (!Verify && Weight != Severity::Fatal)
        continue;
      std::string Message =
          R.Path + ": kernel '" + K.Info.Symbol.Name + "': " + F.what() +
          (Weight == Severity::Fatal ? "" : "; compile it again");
      bool Fails = Strict || Weight != Severity::Disputed;
      Fails ? printError(Message) : printWarning(Message);
      Passes &= !Fails;
    }
  }
  return Passes;
}

int main(int Argc, char **Argv) {
  parseCommandLine(
      {Argv, size_t(Argc)},
      "Shows the kernels, arguments and code of Clover binaries.\n");
  std::vector<Report> Reports;
  bool Passes = true;
  for (const std::string &Path : Inputs) {
    auto Found = examine(Path, !NoDisassembly && !Verify);
    if (!Found) {
      printError(Path + ": " + toString(Found.takeError()));
      Passes = false;
      continue;
    }
    for (Report &R : *Found) {
      if (!Json && !Verify)
        printText(R);
      Passes &= reportFaults(R);
      Reports.push_back(std::move(R));
    }
  }
  if (Json)
    printJson(Reports);
  return Passes ? 0 : 1;
}
