//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gives each spilled value the first element that is free in its channel.
//
//===----------------------------------------------------------------------===//

#include "CloverOccupancy.h"
#include "CloverPasses.h"
#include "CloverSpillCode.h"

using namespace llvm;
using namespace llvm::clover;

Error clover::allocateScratch(Kernel &K) {
  SmallVector<ValueID> Spilled(
      make_filter_range(seq<ValueID>(K.Values.size()),
                        [&](ValueID V) { return K.isSpilled(V); }));
  if (Spilled.empty())
    return Error::success();
  Liveness Live(K);
  erase_if(Spilled, [&](ValueID V) { return Live.Ranges[V].empty(); });
  stable_sort(Spilled, [&](ValueID A, ValueID B) {
    return Live.Ranges[A].front() < Live.Ranges[B].front();
  });

  Occupancy Elements;
  for (ValueID V : Spilled) {
    unsigned Element = K.ArrayElements;
    while (!Elements.isFree(Element, K.getChannel(V), Live.Ranges[V]))
      ++Element;
    if (Element >= MaxScratchElements)
      return makeScratchError(K);
    Elements.take(Element, K.getChannel(V), Live.Ranges[V]);
    K.Values[V].Location = Element;
  }
  return Error::success();
}
