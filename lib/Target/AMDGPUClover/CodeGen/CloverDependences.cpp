//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds the dependence graph from values and memory.
//
//===----------------------------------------------------------------------===//

#include "CloverDependences.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class GraphBuilder {
public:
  GraphBuilder(const KernelCode &K, const Block &B)
      : K(K), Instructions(B.Instructions), Nodes(Instructions.size()) {}
  std::vector<DependenceNode> run();

private:
  /// A value, or a kind of memory.
  struct Resource {
    std::optional<unsigned> Writer;
    SmallVector<unsigned, 4> Readers;
  };

  void addEdge(unsigned From, unsigned To, bool AllowsSameBundle = false);
  void read(Resource &R, unsigned N);
  void write(Resource &R, unsigned N, bool IsValue = false);
  void addMemoryEdges(const Inst &I, unsigned N);

  const KernelCode &K;
  ArrayRef<Inst> Instructions;
  std::vector<DependenceNode> Nodes;
  DenseMap<ValueID, Resource> Values;
  std::array<Resource, NumChannels> Arrays;
  /// Exports and waits stay in order, and so do the accesses to LDS.
  Resource Writes, LDS;
  /// A fetch that overlaps an earlier export has a wait in between.
  std::optional<unsigned> LastWait;
  std::vector<unsigned> OpenFetches;
};

} // namespace

void GraphBuilder::addEdge(unsigned From, unsigned To, bool AllowsSameBundle) {
  // Nothing may hold a glued instruction back once its leader has gone.
  if (Instructions[To].IsGlued && From + 1 != To)
    --To;
  if (From == To)
    return;
  Nodes[From].Successors.push_back({To, AllowsSameBundle});
  ++Nodes[To].Predecessors;
}

void GraphBuilder::read(Resource &R, unsigned N) {
  if (R.Writer)
    addEdge(*R.Writer, N);
  R.Readers.push_back(N);
}

void GraphBuilder::write(Resource &R, unsigned N, bool IsValue) {
  if (R.Writer)
    addEdge(*R.Writer, N);
  for (unsigned Reader : R.Readers)
    if (Reader != N)
      addEdge(Reader, N, IsValue);
  R = {N, {}};
}

void GraphBuilder::addMemoryEdges(const Inst &I, unsigned N) {
  if (I.Op.Kind == Operation::ReadIndexed)
    read(Arrays[I.Op.Resource], N);
  if (I.Op.Kind == Operation::WriteIndexed)
    write(Arrays[I.Op.Resource], N);
  if (K.isLDS(I) || I.Kind == Inst::Barrier)
    write(LDS, N);
  if (I.Kind == Inst::Barrier || I.Kind == Inst::Export ||
      I.Kind == Inst::Wait || (I.Op.Aliases & IsVolatile))
    write(Writes, N);

  if (I.Kind == Inst::Fetch && I.Op.Aliases != 0) {
    if (LastWait)
      addEdge(*LastWait, N);
    OpenFetches.push_back(N);
  }
  if (I.Kind == Inst::Barrier || I.Kind == Inst::Wait)
    LastWait = N;
  if (I.Kind == Inst::Barrier || I.Kind == Inst::Export)
    erase_if(OpenFetches, [&](unsigned Fetch) {
      bool Conflicts = I.Kind == Inst::Barrier ||
                       (I.Op.Aliases & Instructions[Fetch].Op.Aliases);
      if (Conflicts)
        addEdge(Fetch, N);
      return Conflicts;
    });
}

std::vector<DependenceNode> GraphBuilder::run() {
  for (auto [N, I] : enumerate(Instructions)) {
    if (I.IsGlued)
      addEdge(N - 1, N);
    for (const Operand &Source : I.Sources)
      if (Source.isValue())
        read(Values[Source.Number], N);
    for (ValueID V : I.Results)
      if (V != NoValue)
        write(Values[V], N, /*IsValue=*/true);
    addMemoryEdges(I, N);
    if (I.Kind == Inst::Branch)
      for (unsigned Earlier = 0; Earlier != N; ++Earlier)
        addEdge(Earlier, N, /*AllowsSameBundle=*/true);
  }

  for (size_t N = Nodes.size(); N-- != 0;)
    for (auto [To, AllowsSameBundle] : Nodes[N].Successors) {
      Nodes[N].Height =
          std::max(Nodes[N].Height, Nodes[To].Height + !AllowsSameBundle);
      Nodes[N].LeadsToFetch |=
          Instructions[N].isInALUClause() &&
          (Instructions[To].Kind == Inst::Fetch || Nodes[To].LeadsToFetch);
    }
  return std::move(Nodes);
}

std::vector<DependenceNode> clover::findDependences(const KernelCode &K,
                                                    const Block &B) {
  return GraphBuilder(K, B).run();
}
