//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Errors and warnings.
//
//===----------------------------------------------------------------------===//

#include "CloverDiagnostics.h"
#include "AMDGPUClover/Format/Executable.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::clover;

namespace {
/// With Scratch, the front end has warned about the other features.
enum class MesaWarnings : uint8_t { None, Scratch, All };
} // namespace

static cl::opt<MesaWarnings> WarnAboutMesa(
    "amdgpu-clover-warn-mesa", cl::init(MesaWarnings::All),
    cl::desc("Warn about kernels that Mesa cannot run"),
    cl::values(clEnumValN(MesaWarnings::None, "none", "Never"),
               clEnumValN(MesaWarnings::Scratch, "scratch",
                          "If they need scratch memory"),
               clEnumValN(MesaWarnings::All, "all", "Always")));

/// After a link there is no source to point at.
static void report(const Function &F, const Twine &Message, const DebugLoc &Loc,
                   DiagnosticSeverity Severity) {
  if (Loc || !F.getParent()->getSourceFileName().empty())
    F.getContext().diagnose(
        DiagnosticInfoUnsupported(F, Message, Loc, Severity));
  else
    F.getContext().diagnose(DiagnosticInfoGeneric(Message, Severity));
}

void clover::reportError(const Function &F, const Twine &Message,
                         const DebugLoc &Loc) {
  report(F, Message, Loc, DS_Error);
}

bool clover::hadError(const Module &M) {
  return M.getContext().getDiagHandlerPtr()->HasErrors;
}

void clover::warnAboutMesa(const Function &F, bool UsesScratch) {
  uint32_t Needs = F.getFnAttributeAsParsedInteger(NeedsAttribute) |
                   (UsesScratch ? uint32_t(NeedsScratch) : 0);
  if (WarnAboutMesa != MesaWarnings::All)
    Needs &=
        WarnAboutMesa == MesaWarnings::Scratch ? uint32_t(NeedsScratch) : 0;
  if (Needs != 0)
    report(F,
           "kernel '" + F.getName() + "' needs " +
               describeDriverFeatures(Needs) +
               ", so Mesa will not list it; the r600-clover runtime runs it "
               "[-Wclover-mesa]",
           {}, DS_Warning);
}
