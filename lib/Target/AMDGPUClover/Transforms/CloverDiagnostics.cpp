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
#include "CloverKernelNotes.h"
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
                          "If they need scratch memory, or all local memory"),
               clEnumValN(MesaWarnings::All, "all", "Always")));

static cl::list<std::string>
    Silenced("amdgpu-clover-no-warn", cl::value_desc("name"),
             cl::desc("Do not give the warning -Wclover-NAME"));

static cl::opt<bool> KeepGoing(
    "amdgpu-clover-keep-going",
    cl::desc("Give no code to a kernel that is past a limit, and only warn"));

constexpr StringLiteral PastLimitsAttribute = "clover-past-limits";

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

void clover::reportLimit(Function &F, const Twine &Message) {
  if (!KeepGoing)
    return reportError(F, Message);
  F.addFnAttr(PastLimitsAttribute);
  report(F, Message + "; it cannot be launched [-Wclover-limits]", {},
         DS_Warning);
}

bool clover::isPastLimits(const Function &F) {
  return F.hasFnAttribute(PastLimitsAttribute);
}

static void warnOfHiding(const Function &F, const Twine &Reason) {
  report(F,
         "kernel '" + F.getName() + "' " + Reason +
             ", so Mesa will not list it; the r600-clover runtime runs it "
             "[-Wclover-mesa]",
         {}, DS_Warning);
}

void clover::warnAboutMesa(const Function &F, bool UsesScratch,
                           unsigned MaxItems) {
  KernelNotes Notes = KernelNotes::read(F);
  uint32_t Needs = Notes.Needs | (UsesScratch ? uint32_t(NeedsScratch) : 0);
  if ((Needs & NeedsSmallGroups) && !is_contained(Silenced, "group-size"))
    warnOfHiding(F, "has registers and stack for work-groups of up to " +
                        Twine(MaxItems) + " items, and no more");
  if ((Needs & NeedsUncachedReads) && !is_contained(Silenced, "reread"))
    warnOfHiding(F, "may read what it has written through " + Notes.Reread);

  Needs &= ~(NeedsSmallGroups | NeedsUncachedReads);
  if (WarnAboutMesa != MesaWarnings::All)
    Needs &= WarnAboutMesa == MesaWarnings::Scratch
                 ? NeedsScratch | NeedsAllLocalMemory
                 : 0;
  if (Needs != 0)
    warnOfHiding(F, "needs " + describeDriverFeatures(Needs));
}
