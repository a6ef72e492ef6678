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

using namespace llvm;
using namespace llvm::clover;

namespace {

class GraphBuilder {
public:
  GraphBuilder(const Kernel &K, const Block &B)
      : K(K), Instructions(B.Instructions), Nodes(Instructions.size()) {}
  std::vector<DependenceNode> run();

private:
  /// A value, a register, or a part of memory.
  struct Resource {
    std::optional<unsigned> Writer;
    SmallVector<unsigned, 4> Readers;
  };

  Resource &getResource(ValueID V);
  unsigned findLeader(unsigned N) const {
    return Instructions[N].IsGlued ? findLeader(N - 1) : N;
  }
  void addEdge(unsigned From, unsigned To, bool AllowsSameBundle = false);
  void read(Resource &R, unsigned N);
  void write(Resource &R, unsigned N, bool IsValue = false);
  void addMemoryEdges(const Inst &I, unsigned N);

  const Kernel &K;
  ArrayRef<Inst> Instructions;
  std::vector<DependenceNode> Nodes;
  DenseMap<ValueID, Resource> Values;
  /// By their bit in a MemorySet.
  SmallDenseMap<unsigned, Resource, 4> Parts;
  /// Keeps global writes on their side of a volatile access.
  Resource Volatiles;
};

} // namespace

/// Values that have their registers already may share one.
GraphBuilder::Resource &GraphBuilder::getResource(ValueID V) {
  std::optional<unsigned> GPR = K.Values[V].Location;
  return Values[GPR && !K.isSpilled(V)
                    ? K.Values.size() + (*GPR * NumChannels) + K.getChannel(V)
                    : V];
}

void GraphBuilder::addEdge(unsigned From, unsigned To, bool AllowsSameBundle) {
  // Nothing may hold a glued instruction back once its leader has gone.
  if (unsigned Leader = findLeader(To); From != Leader)
    To = Leader;
  if (From == To)
    return;
  // A leader is the last of its bundle.
  AllowsSameBundle &= getFollowers(Instructions.slice(From)).empty();
  auto &Successors = Nodes[From].Successors;
  if (!Successors.empty() && Successors.back().To == To) {
    Successors.back().AllowsSameBundle &= AllowsSameBundle;
    return;
  }
  Successors.push_back({To, AllowsSameBundle});
  ++Nodes[To].Predecessors;
}

void GraphBuilder::read(Resource &R, unsigned N) {
  if (R.Writer)
    addEdge(*R.Writer, N);
  R.Readers.push_back(N);
}

void GraphBuilder::write(Resource &R, unsigned N, bool IsValue) {
  if (R.Writer && R.Writer != N)
    addEdge(*R.Writer, N);
  for (unsigned Reader : R.Readers)
    if (Reader != N)
      addEdge(Reader, N, IsValue);
  R = {N, {}};
}

void GraphBuilder::addMemoryEdges(const Inst &I, unsigned N) {
  bool Writes = I.has(OpcodeInfo::Writes | OpcodeInfo::Orders) ||
                (I.IsVolatile && (I.Touches & Memory::Local));
  for (MemorySet Rest = I.Touches & ~Memory::Spills; Rest; Rest &= Rest - 1) {
    Resource &Part = Parts[countr_zero(Rest)];
    Writes ? write(Part, N) : read(Part, N);
  }
  if (I.Touches & Memory::Global) {
    if (I.IsVolatile)
      write(Volatiles, N);
    else if (I.has(OpcodeInfo::Writes))
      read(Volatiles, N);
  }
}

std::vector<DependenceNode> GraphBuilder::run() {
  for (auto [N, I] : enumerate(Instructions)) {
    if (I.IsGlued)
      addEdge(findLeader(N), N);
    for (ValueID V : I.usedValues())
      read(getResource(V), N);
    for (ValueID V : I.definedValues())
      write(getResource(V), N, /*IsValue=*/true);
    addMemoryEdges(I, N);
    if (I.has(OpcodeInfo::Branch))
      for (unsigned Earlier = 0; Earlier != N; ++Earlier)
        addEdge(Earlier, N, /*AllowsSameBundle=*/true);
  }

  for (size_t N = Nodes.size(); N-- != 0;)
    for (auto [To, AllowsSameBundle] : Nodes[N].Successors) {
      // What a fetch waits for is urgent, since much will wait for the fetch.
      constexpr unsigned FetchBundles = 32;
      unsigned Delay = Instructions[N].getUnit() == Unit::Fetch
                           ? FetchBundles
                           : !AllowsSameBundle;
      Nodes[N].Height = std::max(Nodes[N].Height, Nodes[To].Height + Delay);
      Nodes[N].LeadsToFetch |=
          (Instructions[N].getUnit() == Unit::ALU ||
           Instructions[N].isTransparent()) &&
          (Instructions[To].getUnit() == Unit::Fetch || Nodes[To].LeadsToFetch);
    }
  return std::move(Nodes);
}

std::vector<DependenceNode> clover::findDependences(const Kernel &K,
                                                    const Block &B) {
  return GraphBuilder(K, B).run();
}
