//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Nests reducible control flow into ifs and loops with breaks.
///
/// A block with one way in goes inside the branch that leads to it. Any other
/// goes after the construct that its dominator starts, and a lane on its way
/// there falls out of the ifs and breaks out of the loops in between. Where
/// lanes bound for different blocks fall through together, a steering value
/// tells them apart. No block is duplicated, so all lanes meet at a barrier.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/Analysis/CloverLoops.h"
#include "CloverPasses.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Where the lanes that reach a point may be going. NoBlock is the kernel's
/// end.
using Targets = SmallSetVector<unsigned, 4>;

class Structurizer {
public:
  explicit Structurizer(Kernel &K) : K(K), Loops(K), Nodes(K.Blocks.size()) {}
  void run();

private:
  struct Node {
    /// Its dominator, or a block above that.
    unsigned Parent = NoBlock;
    /// How deep it lies in the construct of its loop.
    unsigned Depth = 0;
    /// It goes inside the branch that leads to it.
    bool IsNested = false;
    /// The blocks that go after its branch, and after its loop.
    SmallVector<unsigned, 2> AfterBranch, AfterLoop;
    SmallSetVector<unsigned, 2> Exits;
    /// What the steering value holds on the way here, or 0 if nothing asks.
    unsigned Sign = 0;
    unsigned Position = 0;
  };

  unsigned findDominator(unsigned N) const;
  void place(unsigned N);

  Block &appendBlock();
  void mark(Marker M);
  void steer(unsigned Sign);
  void forgetSign(unsigned N);
  void openGuard(unsigned Target);
  void openIf(bool Sense);

  bool leavesLoop(unsigned To) const { return !Loops.contains(Innermost, To); }
  bool isEmptyEdge(unsigned To) const;
  Targets emitEdge(unsigned To);
  Targets emitBranch(unsigned First, unsigned Second);
  Targets emitMerges(ArrayRef<unsigned> Merges, Targets Pending);
  Targets emitBody(unsigned N);
  Targets emitNode(unsigned N);

  Kernel &K;
  LoopNest Loops;
  std::vector<Node> Nodes;

  /// The first pass only finds out which blocks need a sign.
  bool IsFinalPass = false;
  unsigned Signs = 0;
  unsigned Innermost = NoBlock;
  std::vector<Block> Layout;
  unsigned OpenConstructs = 0;
  /// The last block that all lanes run.
  unsigned LastCommon = 0;
  /// A steering value lasts while some lanes are on their way.
  ValueID Steering = NoValue;
  SmallDenseSet<unsigned> Awaited;
};

} // namespace

unsigned Structurizer::findDominator(unsigned N) const {
  SmallVector<unsigned> Before(
      make_filter_range(Loops.Predecessors[N], [&](unsigned From) {
        return Loops.Ranks[From] < Loops.Ranks[N];
      }));
  // In this order, a chain of early returns is climbed only once.
  sort(Before,
       [&](unsigned A, unsigned B) { return Loops.Ranks[A] > Loops.Ranks[B]; });
  unsigned Common = Before[0];
  for (unsigned Other : Before)
    while (Other != Common) {
      unsigned &Lower =
          Loops.Ranks[Other] > Loops.Ranks[Common] ? Other : Common;
      Lower = Nodes[Lower].Parent;
    }
  return Common;
}

void Structurizer::place(unsigned N) {
  // Each open if takes room on the hardware's stack, and each block on ours.
  constexpr unsigned MaxDepth = 256, DepthOfIf = 8;
  Node &This = Nodes[N];
  unsigned Around =
      Loops.isHeader(N) ? Loops.getParent(N) : Loops.getLoopFor(N);
  This.Parent = findDominator(N);
  unsigned Left = NoBlock;
  for (unsigned Loop = Loops.getLoopFor(This.Parent); Loop != Around;
       Loop = Loops.getParent(Loop))
    Left = Loop;

  This.IsNested =
      Left == NoBlock && count_if(Loops.Predecessors[N], [&](unsigned From) {
                           return Loops.Ranks[From] < Loops.Ranks[N];
                         }) == 1;
  ArrayRef<unsigned> Siblings = K.Blocks[This.Parent].Successors;
  bool IsInIf =
      This.IsNested && Siblings.size() == 2 &&
      all_of(Siblings, [&](unsigned To) { return Loops.contains(Around, To); });
  unsigned Above = Left == NoBlock ? This.Parent : Left;
  This.Depth =
      (Above == Around ? 0 : Nodes[Above].Depth) + (IsInIf ? DepthOfIf : 1);
  if (This.Depth > MaxDepth) {
    // As if an edge came from the top of its loop.
    This.Parent = Around == NoBlock ? 0 : Around;
    This.Depth = 1;
    This.IsNested = false;
    Left = NoBlock;
  }
  if (Left != NoBlock)
    Nodes[Left].AfterLoop.push_back(N);
  else if (!This.IsNested)
    Nodes[This.Parent].AfterBranch.push_back(N);

  for (unsigned From : Loops.Predecessors[N])
    for (unsigned Loop = Loops.getLoopFor(From); !Loops.contains(Loop, N);
         Loop = Loops.getParent(Loop))
      Nodes[Loop].Exits.insert(N);
}

Block &Structurizer::appendBlock() {
  if (OpenConstructs == 0) {
    LastCommon = Layout.size();
    if (Awaited.empty())
      Steering = NoValue;
  }
  return Layout.emplace_back();
}

void Structurizer::mark(Marker M) {
  Layout.back().After.push_back(M);
  OpenConstructs += (M == Marker::If || M == Marker::Loop) -
                    (M == Marker::EndIf || M == Marker::EndLoop);
}

/// In the last block.
void Structurizer::steer(unsigned Sign) {
  if (!IsFinalPass)
    return;
  if (Steering == NoValue) {
    Steering = K.createValue({ValueInfo::Steering});
    std::vector<Inst> &Common = Layout[LastCommon].Instructions;
    Common.insert(LastCommon + 1 != Layout.size() && !Common.empty()
                      ? std::prev(Common.end())
                      : Common.end(),
                  Inst::copy(Steering, Operand::literal(0)));
  }
  Layout.back().Instructions.push_back(
      Inst::copy(Steering, Operand::literal(Sign)));
}

/// The next time round the loop, the sign of \p N must not be there still.
void Structurizer::forgetSign(unsigned N) {
  std::vector<Inst> &Code = Layout.back().Instructions;
  if (IsFinalPass && Nodes[N].Sign != 0 && Innermost != NoBlock)
    Code.insert(Code.begin(), Inst::copy(Steering, Operand::literal(0)));
}

void Structurizer::openGuard(unsigned Target) {
  unsigned &Sign = Nodes[Target].Sign;
  if (Sign == 0)
    Sign = ++Signs;
  appendBlock().Instructions.push_back(
      {{Opcode::BranchEInt},
       {},
       {Operand::value(Steering), Operand::literal(Sign)}});
  mark(Marker::If);
}

/// Returns the instruction that gave \p Source, if its own sources still hold.
static const Inst *findDefinition(const Block &B, const Operand &Source) {
  SmallDenseSet<ValueID> Written;
  for (const Inst &I : reverse(B.Instructions)) {
    Written.insert_range(I.definedValues());
    if (Source.isValue() && Written.contains(Source.Number))
      return any_of(I.usedValues(),
                    [&](ValueID V) { return Written.contains(V); })
                 ? nullptr
                 : &I;
  }
  return nullptr;
}

/// Returns the instruction that takes the lanes where \p Compare gives
/// \p Sense. For the opposite, the operands go the other way round.
static std::optional<Opcode> getBranch(Opcode Compare, bool Sense) {
  static constexpr struct {
    Opcode Compare, Same;
    std::optional<Opcode> Opposite;
  } Table[] = {{Opcode::SetEInt, Opcode::BranchEInt, Opcode::BranchNEInt},
               {Opcode::SetNEInt, Opcode::BranchNEInt, Opcode::BranchEInt},
               {Opcode::SetGTInt, Opcode::BranchGTInt, Opcode::BranchGEInt},
               {Opcode::SetGEInt, Opcode::BranchGEInt, Opcode::BranchGTInt},
               {Opcode::SetGTUInt, Opcode::BranchGTUInt, Opcode::BranchGEUInt},
               {Opcode::SetGEUInt, Opcode::BranchGEUInt, Opcode::BranchGTUInt},
               {Opcode::SetEMask, Opcode::BranchE, Opcode::BranchNE},
               {Opcode::SetNEMask, Opcode::BranchNE, Opcode::BranchE},
               {Opcode::SetGTMask, Opcode::BranchGT, std::nullopt},
               {Opcode::SetGEMask, Opcode::BranchGE, std::nullopt}};
  for (const auto &Row : Table)
    if (Row.Compare == Compare)
      return Sense ? Row.Same : Row.Opposite;
  return std::nullopt;
}

/// For the lanes where the last block's condition is \p Sense.
void Structurizer::openIf(bool Sense) {
  mark(Marker::If);
  if (!IsFinalPass)
    return;
  Block &B = Layout.back();
  Inst &Branch = B.Instructions.back();
  const Inst *Compare = findDefinition(B, Branch.Sources[0]);
  while (Compare &&
         (Compare->Op == Opcode::SetNEInt || Compare->Op == Opcode::SetEInt) &&
         Compare->Sources[1].isLiteral(0)) {
    Sense ^= Compare->Op == Opcode::SetEInt;
    Branch.Sources[0] = Compare->Sources[0];
    Compare = findDefinition(B, Branch.Sources[0]);
  }

  Branch.Op = Sense ? Opcode::BranchNEInt : Opcode::BranchEInt;
  if (std::optional<Opcode> Fused =
          Compare ? getBranch(Compare->Op, Sense) : std::nullopt) {
    Branch.Op = *Fused;
    Branch.Sources = {Compare->Sources[!Sense], Compare->Sources[Sense]};
    Branch.Loc = Compare->Loc;
  }
}

bool Structurizer::isEmptyEdge(unsigned To) const {
  return To == Innermost ||
         (!leavesLoop(To) && !Nodes[To].IsNested && Nodes[To].Sign == 0);
}

Targets Structurizer::emitEdge(unsigned To) {
  if (To != Innermost && Nodes[To].IsNested)
    return emitNode(To);
  if (To != Innermost && Nodes[To].Sign != 0) {
    appendBlock();
    steer(Nodes[To].Sign);
    Awaited.insert(To);
  }
  Targets Pending;
  if (leavesLoop(To))
    mark(Marker::Break);
  else
    Pending.insert(To);
  return Pending;
}

Targets Structurizer::emitBranch(unsigned First, unsigned Second) {
  bool Sense =
      leavesLoop(First) || (!leavesLoop(Second) && !isEmptyEdge(First));
  if (!Sense)
    std::swap(First, Second);

  openIf(Sense);
  Targets Pending = emitEdge(First);
  // After a break, the rest needs no else.
  bool NeedsElse = !leavesLoop(First) && !isEmptyEdge(Second);
  mark(NeedsElse ? Marker::Else : Marker::EndIf);
  Pending.set_union(emitEdge(Second));
  if (NeedsElse)
    mark(Marker::EndIf);
  return Pending;
}

Targets Structurizer::emitMerges(ArrayRef<unsigned> Merges, Targets Pending) {
  for (unsigned N : Merges) {
    Pending.remove(N);
    bool NeedsGuard = !Pending.empty();
    if (NeedsGuard)
      openGuard(N);
    Awaited.erase(N);
    Pending.set_union(emitNode(N));
    if (NeedsGuard)
      mark(Marker::EndIf);
  }
  return Pending;
}

Targets Structurizer::emitBody(unsigned N) {
  Nodes[N].Position = Layout.size();
  ArrayRef<unsigned> Successors = K.Blocks[N].Successors;
  appendBlock().Successors.assign(Successors);
  if (IsFinalPass)
    Layout.back().Instructions = std::move(K.Blocks[N].Instructions);
  if (!Loops.isHeader(N))
    forgetSign(N);

  Targets Pending;
  if (Successors.size() == 2)
    Pending = emitBranch(Successors[0], Successors[1]);
  else if (Successors.size() == 1)
    Pending = emitEdge(Successors[0]);
  else
    Pending.insert(NoBlock);
  return emitMerges(Nodes[N].AfterBranch, std::move(Pending));
}

Targets Structurizer::emitNode(unsigned N) {
  if (!Loops.isHeader(N))
    return emitBody(N);

  appendBlock();
  forgetSign(N);
  mark(Marker::Loop);
  Innermost = N;
  emitBody(N);
  mark(Marker::EndLoop);
  Innermost = Loops.getParent(N);

  Targets Pending;
  for (unsigned Exit : Nodes[N].Exits) {
    if (!leavesLoop(Exit)) {
      Pending.insert(Exit);
      continue;
    }
    // A lane that leaves several loops breaks out of one after the other.
    openGuard(Exit);
    mark(Marker::Break);
    mark(Marker::EndIf);
  }
  return emitMerges(Nodes[N].AfterLoop, std::move(Pending));
}

void Structurizer::run() {
  for (unsigned N : drop_begin(Loops.Order))
    place(N);
  emitNode(0);
  Layout.clear();
  IsFinalPass = true;
  emitNode(0);

  for (Block &B : Layout)
    for (unsigned &Successor : B.Successors)
      Successor = Nodes[Successor].Position;
  K.Blocks = std::move(Layout);
}

void clover::structurize(Kernel &K) { Structurizer(K).run(); }
