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
#include "CloverAnnotations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/CloverTargetParser.h"

using namespace llvm;
using namespace llvm::clover;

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
  if (!F.hasFnAttribute(option::KeepGoing))
    return reportError(F, Message);
  addNeeds(F, NeedsLargerChip);
  report(F, Message + "; it cannot be launched [-Wclover-limits]", {},
         DS_Warning);
}

bool clover::isPastLimits(const Function &F) {
  return getNeeds(F) & NeedsLargerChip;
}

static void warnOfHiding(const Function &F, const Twine &Reason) {
  report(F,
         "kernel '" + F.getName() + "' " + Reason +
             ", so Mesa will not list it; the r600-clover runtime runs it "
             "[-Wclover-mesa]",
         {}, DS_Warning);
}

void clover::warnAboutMesa(const Function &F, uint32_t Needs,
                           unsigned MaxItems) {
  auto IsSilenced = [&](StringRef Name) {
    StringRef List = F.getFnAttribute(option::NoWarnings).getValueAsString();
    return is_contained(split(List, ','), Name);
  };
  if (IsSilenced("mesa"))
    return;
  if ((Needs & NeedsSmallGroups) && !IsSilenced("group-size"))
    warnOfHiding(F, "has registers and stack for work-groups of up to " +
                        Twine(MaxItems) + " items, and no more");
  if ((Needs & NeedsUncachedReads) && !IsSilenced("reread"))
    warnOfHiding(F, "may read what it has written through " +
                        getRereadArgument(F));

  Needs &= ~(NeedsSmallGroups | NeedsUncachedReads);
  if (IsSilenced("source"))
    Needs &= NeedsScratch | NeedsAllLocalMemory;
  if (Needs != 0)
    warnOfHiding(F, "needs " + describeDriverFeatures(Needs));
}

std::string clover::getSourceName(StringRef Symbol) {
  static constexpr StringLiteral Spellings[][2] = {
      {" vector\\[([0-9]+)\\]", "\\1"},
      {"unsigned ", "u"},
      {" AS1", " global"},
      {" AS3", " local"},
      {" AS4", " constant"},
      {" AS5", ""},
      {"ocl_(sampler|event)", "\\1_t"},
      {"ocl_(image[0-9a-z_]*)_[rw]o", "\\1_t"}};
  // The SPIR-V reader adds this to a name that does not link.
  Symbol.consume_back(".local");
  std::string Name = demangle(Symbol);
  for (auto [Pattern, Replacement] : Spellings)
    for (Regex R(Pattern); R.match(Name);)
      Name = R.sub(Replacement, Name);
  return Name;
}
