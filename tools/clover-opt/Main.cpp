// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs passes of the code generator on printed kernels, and prints the result.

#include "AMDGPUClover/CodeGen/IR/CloverText.h"
#include "AMDGPUClover/CodeGen/IR/CloverVerifier.h"
#include "AMDGPUClover/CodeGen/Passes/CloverPasses.h"
#include "Tool.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::tools;

namespace {

cl::opt<std::string> Input(cl::Positional, cl::init("-"), cl::desc("[FILE]"),
                           cl::cat(category()));
cl::list<std::string> Passes("run-pass", cl::CommaSeparated,
                             cl::value_desc("pass"), cl::cat(category()),
                             cl::desc("Run these passes, in this order"));
cl::opt<bool>
    Finish("finish", cl::cat(category()),
           cl::desc("Then run all the passes from the stage reached"));

void check(Error E) {
  if (E)
    fail(toString(std::move(E)));
}

void runPasses(Kernel &K) {
  const PassOptions Verified{{}, /*Verify=*/true};
  check(verifyKernel(K));
  for (StringRef Name : Passes)
    for (const KernelPass &Pass : getKernelPasses())
      if (Pass.Name == Name)
        check(runPass(Pass, K, Verified));
  for (const KernelPass &Pass : getKernelPasses())
    if (Finish && Pass.Before == K.Reached)
      check(runPass(Pass, K, Verified));
}

} // namespace

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  parseCommandLine({Argv, size_t(Argc)},
                   "Verifies printed kernels, and runs passes on them");
  for (StringRef Name : Passes)
    if (Error E = checkPassName(Name))
      failUsage(toString(std::move(E)));
  std::string Text = orFail(readFile(Input), Input);
  std::vector<Kernel> Kernels;
  check(parseKernels({Text, Input}).moveInto(Kernels));
  for (Kernel &K : Kernels)
    runPasses(K);
  for (const Kernel &K : Kernels)
    printKernel(outs(), K);
}
