//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The rules for edges and markers, and that a value is written before it is
/// read.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/Analysis/CloverLiveness.h"
#include "AMDGPUClover/CodeGen/Analysis/CloverLoops.h"
#include "CloverVerifier.h"

using namespace llvm;
using namespace llvm::clover;

static const char *checkEdges(const Kernel &K, const Block &B) {
  if (B.Successors.size() > 2 ||
      (B.Successors.size() == 2 && all_equal(B.Successors)) ||
      any_of(B.Successors,
             [&](unsigned To) { return To == 0 || To >= K.Blocks.size(); }))
    return "a block has up to two different successors, and the entry is none";
  bool IsStructured = K.Reached >= Stage::Structured;
  if (!IsStructured && !B.After.empty())
    return "the block has markers before its time";

  bool Branches = IsStructured ? !B.After.empty() && B.After[0] == Marker::If
                               : B.Successors.size() == 2;
  auto IsBranch = [](const Inst &I) { return I.has(OpcodeInfo::Branch); };
  if (count_if(B.Instructions, IsBranch) != Branches ||
      (Branches && !IsBranch(B.Instructions.back())) ||
      count(B.After, Marker::If) != (IsStructured && Branches))
    return "a predicate must end each block that branches, and no other";
  if (Branches && !IsStructured &&
      (B.Instructions.back().Op != Opcode::BranchNEInt ||
       !B.Instructions.back().Sources[1].isLiteral(0)))
    return "a selected branch is pred_setne_int with 0";
  return nullptr;
}

static Error verifyGraph(const Kernel &K) {
  LoopNest Loops(K);
  if (const auto Lost = find(Loops.Ranks, NoBlock); Lost != Loops.Ranks.end())
    return makeViolation(K, Lost - Loops.Ranks.begin(), nullptr,
                         "the block is unreachable");
  if (!Loops.isReducible())
    return makeViolation(K, 0, nullptr, "the graph is irreducible");
  for (auto [From, B] : enumerate(K.Blocks))
    for (unsigned To : B.Successors)
      if (Loops.isHeader(To) && !Loops.contains(Loops.getLoopFor(From), To))
        return makeViolation(K, From, nullptr,
                             "an exit leads straight to a loop's header");
  return Error::success();
}

/// \p Open has the last marker of each construct that has not ended.
static bool nests(Marker M, SmallVectorImpl<Marker> &Open) {
  auto Close = [&](std::initializer_list<Marker> Expected) {
    return !Open.empty() && is_contained(Expected, Open.pop_back_val());
  };
  switch (M) {
  case Marker::Break:
    return is_contained(Open, Marker::Loop);
  case Marker::EndIf:
    return Close({Marker::If, Marker::Else});
  case Marker::EndLoop:
    return Close({Marker::Loop});
  default:
    bool Fits = M != Marker::Else || Close({Marker::If});
    Open.push_back(M);
    return Fits;
  }
}

static Error verifyMarkers(const Kernel &K) {
  SmallVector<Marker> Open;
  for (auto [Index, B] : enumerate(K.Blocks))
    if (!all_of(B.After, [&](Marker M) { return nests(M, Open); }) ||
        (Index + 1 == K.Blocks.size() && !Open.empty()))
      return makeViolation(K, Index, nullptr, "the markers do not nest");
  return Error::success();
}

Error clover::verifyControlFlow(const Kernel &K) {
  if (K.Blocks.empty())
    return makeViolation(K, 0, nullptr, "the kernel has no entry");
  for (auto [Index, B] : enumerate(K.Blocks))
    if (const char *Rule = checkEdges(K, B))
      return makeViolation(K, Index, nullptr, Rule);
  if (Error E =
          K.Reached == Stage::Selected ? verifyGraph(K) : verifyMarkers(K))
    return E;

  Liveness Live(K);
  for (ValueID V = 0; V != K.Values.size(); ++V)
    if (Live.isLiveAt(V, 0))
      return makeViolation(
          K, 0, nullptr, "%" + Twine(V) + " may be read before it is written");
  return Error::success();
}
