//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds loops from the inside out, walking up from their back edges.
//
//===----------------------------------------------------------------------===//

#include "CloverLoops.h"

using namespace llvm;
using namespace llvm::clover;

std::vector<SmallVector<unsigned, 2>>
clover::findPredecessors(const Kernel &K) {
  std::vector<SmallVector<unsigned, 2>> Predecessors(K.Blocks.size());
  for (auto [Index, B] : enumerate(K.Blocks))
    for (unsigned Successor : B.Successors)
      Predecessors[Successor].push_back(Index);
  return Predecessors;
}

void LoopNest::findOrder(const Kernel &K) {
  // With each block, how many of its successors are still to be visited.
  SmallVector<std::pair<unsigned, unsigned>> Path;
  auto Visit = [&](unsigned B) {
    if (std::exchange(Ranks[B], 0) == NoBlock)
      Path.emplace_back(B, K.Blocks[B].Successors.size());
  };
  for (Visit(0); !Path.empty();) {
    auto &[B, Left] = Path.back();
    if (Left != 0)
      Visit(K.Blocks[B].Successors[--Left]);
    else
      Order.push_back(Path.pop_back_val().first);
  }
  std::reverse(Order.begin(), Order.end());
  for (auto [Rank, B] : enumerate(Order))
    Ranks[B] = Rank;
}

void LoopNest::findLoop(unsigned Header) {
  SmallVector<unsigned> Worklist(
      make_filter_range(Predecessors[Header],
                        [&](unsigned B) { return Ranks[B] >= Ranks[Header]; }));
  if (!Worklist.empty())
    Innermost[Header] = Header;
  while (!Worklist.empty()) {
    unsigned B = Worklist.pop_back_val();
    if (Ranks[B] < Ranks[Header] || Ranks[B] == NoBlock) {
      IsReducible = false;
      return;
    }
    if (Innermost[B] == NoBlock) {
      Innermost[B] = Header;
      append_range(Worklist, Predecessors[B]);
      continue;
    }
    unsigned Outermost = Innermost[B];
    while (Parents[Outermost] != NoBlock)
      Outermost = Parents[Outermost];
    if (Outermost != Header) {
      Parents[Outermost] = Header;
      append_range(Worklist, Predecessors[Outermost]);
    }
  }
}

LoopNest::LoopNest(const Kernel &K)
    : Ranks(K.Blocks.size(), NoBlock), Predecessors(findPredecessors(K)),
      Innermost(Ranks), Parents(Ranks) {
  findOrder(K);
  for (unsigned Header : reverse(Order))
    if (IsReducible)
      findLoop(Header);
}

bool LoopNest::contains(unsigned Loop, unsigned B) const {
  unsigned Around = Innermost[B];
  while (Around != Loop && Around != NoBlock)
    Around = Parents[Around];
  return Around == Loop;
}
