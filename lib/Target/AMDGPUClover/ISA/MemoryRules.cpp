//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The rules for fetches and exports.
//
//===----------------------------------------------------------------------===//

#include "Findings.h"
#include "Formats.h"

namespace r600::isa {

static void checkFetch(const FetchInst &F, const CfInst &Cf, Findings &Found) {
  // Sections 3.3.2 and 9.3.
  if (Cf.Op == CfOp::VC && F.Op != FetchOp::VFETCH &&
      F.Op != FetchOp::READ_SCRATCH)
    Found.report("encoding", F.Address,
                 format("%s needs the texture cache", name(F.Op)));
  // Section 10.3. Mesa and LLVM write the count itself, and not one less.
  const Layout *Element = F.Format ? findLayout(F.Format->Layout) : nullptr;
  if (unsigned Needed = Element ? Element->bytes() : 16;
      F.MegaFetchBytes > Needed)
    Found.report("fetch-size", F.Address,
                 format("a fetch asks for %u bytes, and needs %u",
                        F.MegaFetchBytes, Needed));
}

/// Sections 3.3 and 5.
void checkFetchClause(const CfInst &Cf, const Chip &C, Findings &Found) {
  if (Cf.Fetches.size() > MaxFetchesInClause)
    Found.report("clause-size", Cf.Address,
                 format("the clause has %zu fetches; the limit is %u",
                        Cf.Fetches.size(), MaxFetchesInClause));
  if (Cf.Op == CfOp::VC && C.has(Chip::NoVertexCache))
    Found.report("encoding", Cf.Address,
                 format("%s has no vertex cache", C.Name));
  ChannelSet Fetched;
  for (const FetchInst &F : Cf.Fetches) {
    checkFetch(F, Cf, Found);
    for (uint8_t Chan : F.SrcSelect) {
      if (Chan >= 4)
        continue;
      Found.checkGpr(F.SrcGpr, F.Address);
      if (Fetched[(F.SrcGpr * 4) + Chan])
        Found.report(
            "clause-state", F.Address,
            "a fetch takes its address from another in the same clause");
    }
    for (unsigned Chan = 0; Chan != 4; ++Chan) {
      if (F.DstSelect[Chan] == SelectNothing)
        continue;
      Found.checkGpr(F.DstGpr, F.Address);
      Fetched.set((F.DstGpr * 4) + Chan);
    }
  }
}

/// Sections 9.1 and 10.1, and 9.1 of Cayman's manual.
static void checkRatOperation(const CfInst &Cf, const Chip &C,
                              Findings &Found) {
  const ExportInst &E = Cf.Export;
  bool IsCacheless = Cf.Op == CfOp::MEM_RAT_CACHELESS;
  if (IsCacheless && !storesDwords(E.Op) && E.Op != RatOp::STORE_TYPED)
    Found.report("rat-operation", Cf.Address,
                 format("%s cannot pass the cache by", name(E.Op)));
  if (!IsCacheless && storesDwords(E.Op) && E.ComponentMask != 1)
    Found.report("rat-operation", Cf.Address,
                 format("through the cache, %s writes only x", name(E.Op)));
  if (!C.has(Chip::Cayman))
    return;
  if (E.Op == RatOp::STORE_RAW)
    Found.report("raw-store", Cf.Address,
                 format("%s has STORE_DWORD in place of STORE_RAW", C.Name));
  // LLVM uses it, and Cayman's register guide lists it.
  if (E.Op == RatOp::MSKOR || E.Op == RatOp::MSKOR_RTN)
    Found.report("masked-store", Cf.Address,
                 format("%s is reserved on %s", name(E.Op), C.Name));
}

void checkExport(const CfInst &Cf, const Chip &C, Findings &Found) {
  bool IsRat = Cf.Info->Kind == CfInfo::Rat;
  Found.checkGpr(Cf.Export.DataGpr, Cf.Address);
  if (IsRat || Cf.Export.Scratch.Indexed)
    Found.checkGpr(Cf.Export.IndexGpr, Cf.Address);
  if (IsRat)
    checkRatOperation(Cf, C, Found);
}

/// Each path has a cache of its own (section 8.2), and nothing says that a wait
/// brings one up to date with the other.
void checkWritePaths(const Program &P, Findings &Found) {
  std::optional<CfOp> Path;
  for (const CfInst &Cf : P.Insts) {
    if (Cf.Info->Kind != CfInfo::Rat || Cf.Export.Rat != 0)
      continue;
    if (Path.value_or(Cf.Op) != Cf.Op)
      Found.report("write-paths", Cf.Address,
                   "writes that may be to one buffer take both paths");
    Path = Cf.Op;
  }
}

} // namespace r600::isa
