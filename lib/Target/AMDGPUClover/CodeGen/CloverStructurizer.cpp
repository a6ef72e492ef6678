//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Nests reducible control flow into ifs and loops with breaks. The loops must
/// have dedicated exits, so that none leads straight to another's header.
///
/// A block with one way in goes inside the branch that leads to it. Any other
/// goes after the construct that its dominator starts, and a lane on its way
/// there falls out of the ifs and breaks out of the loops in between. Where
/// lanes bound for different blocks fall through together, a flag for each
/// block tells them apart. No block is duplicated, so all lanes meet at a
/// barrier.
//
//===----------------------------------------------------------------------===//

#include "CloverKernel.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

using Node = MachineBasicBlock *;
/// Where the lanes that reach a point may be going. Null is the kernel's end.
using Targets = SmallSetVector<Node, 4>;

class Structurizer {
public:
  Structurizer(KernelCode &K, MachineFunction &MF);
  void run();

private:
  Block &appendBlock();
  void mark(Marker M) { Layout.back().After.push_back(M); }
  ValueID getFlag(Node Target);
  void resetFlags(ArrayRef<Node> Nodes);
  void openIf(Block &B, Operand Condition, bool Sense);

  bool leavesLoop(Node To) const {
    return Innermost && !Innermost->contains(To);
  }
  bool isEmptyEdge(Node To) const;
  Targets emitEdge(Node To);
  Targets emitBranch(Block &B);
  Targets emitMerges(ArrayRef<Node> Nodes, Targets Pending);
  Targets emitBody(Node N);
  Targets emitNode(Node N);

  KernelCode &K;
  MachineFunction &MF;
  MachineDominatorTree Dominators;
  MachineLoopInfo Loops;
  /// The blocks with one way in, and the places of the others.
  DenseSet<Node> Nested;
  DenseMap<Node, SmallVector<Node, 2>> AfterBranch, AfterLoop;

  /// The first pass only finds out which blocks need a flag.
  bool IsFinalPass = false;
  MapVector<Node, Flag> Flags;
  const MachineLoop *Innermost = nullptr;
  std::vector<Block> Layout;
  std::vector<unsigned> Positions;
};

} // namespace

Structurizer::Structurizer(KernelCode &K, MachineFunction &MF)
    : K(K), MF(MF), Dominators(MF), Loops(Dominators),
      Positions(K.Blocks.size()) {
  ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  for (Node N : drop_begin(Order)) {
    Node Dominator = Dominators.getNode(N)->getIDom()->getBlock();
    const MachineLoop *Left = nullptr;
    for (const MachineLoop *L = Loops.getLoopFor(Dominator);
         L && !L->contains(N); L = L->getParentLoop())
      Left = L;
    if (Left)
      AfterLoop[Left->getHeader()].push_back(N);
    else if (all_of(N->predecessors(), [&](Node From) {
               return From == Dominator || Dominators.dominates(N, From);
             }))
      Nested.insert(N);
    else
      AfterBranch[Dominator].push_back(N);
  }
}

Block &Structurizer::appendBlock() {
  Block &B = Layout.emplace_back();
  B.LoopDepth = Innermost ? Innermost->getLoopDepth() : 0;
  return B;
}

ValueID Structurizer::getFlag(Node Target) {
  auto [Entry, IsNew] = Flags.try_emplace(Target);
  if (IsNew) {
    Entry->second.Value = K.createValue();
    K.Values.back().IsSpillable = false;
  }
  return Entry->second.Value;
}

void Structurizer::resetFlags(ArrayRef<Node> Nodes) {
  for (Node N : Nodes)
    if (Flags.contains(N)) {
      Flags[N].ResetBlock = Layout.size() - 1;
      Layout.back().Instructions.push_back(
          Inst::copy(getFlag(N), Operand::literal(0)));
    }
}

static const Inst *findDefinition(const Block &B, const Operand &Source) {
  auto Found = find_if(reverse(B.Instructions), [&](const Inst &I) {
    return Source.isValue() && is_contained(I.Results, Source.Number);
  });
  return Found == B.Instructions.rend() ? nullptr : &*Found;
}

/// Returns the instruction that sets the active lanes where \p Compare gives
/// \p Sense, and whether it takes the operands the other way round.
static std::optional<std::pair<unsigned, bool>>
getPredicateOpcode(unsigned Compare, bool Sense) {
  using namespace R600;
  struct Row {
    unsigned Compare, Same, Inverse;
  };
  static constexpr Row Table[] = {
      {SETE_INT, PRED_SETE_INT, PRED_SETNE_INT},
      {SETNE_INT, PRED_SETNE_INT, PRED_SETE_INT},
      {SETGT_INT, PRED_SETGT_INT, PRED_SETGE_INT},
      {SETGE_INT, PRED_SETGE_INT, PRED_SETGT_INT},
      {SETGT_UINT, PRED_SETGT_UINT, PRED_SETGE_UINT},
      {SETGE_UINT, PRED_SETGE_UINT, PRED_SETGT_UINT},
      {SETE_DX10, PRED_SETE, PRED_SETNE},
      {SETNE_DX10, PRED_SETNE, PRED_SETE},
      {SETGT_DX10, PRED_SETGT, 0},
      {SETGE_DX10, PRED_SETGE, 0}};
  for (const Row &R : Table)
    if (R.Compare == Compare && (Sense || R.Inverse))
      return std::pair(Sense ? R.Same : R.Inverse, !Sense);
  return std::nullopt;
}

void Structurizer::openIf(Block &B, Operand Condition, bool Sense) {
  const Inst *Compare = findDefinition(B, Condition);
  while (Compare &&
         (Compare->Opcode == R600::SETNE_INT ||
          Compare->Opcode == R600::SETE_INT) &&
         Compare->Sources[1].isLiteral(0)) {
    Sense ^= Compare->Opcode == R600::SETE_INT;
    Condition = Compare->Sources[0];
    Compare = findDefinition(B, Condition);
  }

  Inst Branch{Inst::Branch,
              Sense ? R600::PRED_SETNE_INT : R600::PRED_SETE_INT,
              {},
              {Condition, Operand::literal(0)},
              Compare ? Compare->Loc : DebugLoc()};
  if (auto Fused =
          Compare ? getPredicateOpcode(Compare->Opcode, Sense) : std::nullopt) {
    Branch.Opcode = Fused->first;
    Branch.Sources = {Compare->Sources[Fused->second],
                      Compare->Sources[!Fused->second]};
  }
  B.Instructions.push_back(std::move(Branch));
  mark(Marker::If);
}

bool Structurizer::isEmptyEdge(Node To) const {
  return !leavesLoop(To) && ((Innermost && To == Innermost->getHeader()) ||
                             (!Nested.contains(To) && !Flags.contains(To)));
}

Targets Structurizer::emitEdge(Node To) {
  Targets Pending;
  if (!isEmptyEdge(To) && !leavesLoop(To) && Nested.contains(To))
    return emitNode(To);
  if (Flags.contains(To) && !isEmptyEdge(To))
    appendBlock().Instructions.push_back(
        Inst::copy(getFlag(To), Operand::literal(1)));
  if (leavesLoop(To))
    mark(Marker::Break);
  else
    Pending.insert(To);
  return Pending;
}

Targets Structurizer::emitBranch(Block &B) {
  Node First = MF.getBlockNumbered(B.Successors[0]);
  Node Second = MF.getBlockNumbered(B.Successors[1]);
  bool Sense =
      leavesLoop(First) || (!leavesLoop(Second) && !isEmptyEdge(First));
  if (!Sense)
    std::swap(First, Second);

  openIf(B, B.Condition, Sense);
  Targets Pending = emitEdge(First);
  // After a break, the rest needs no else.
  bool NeedsElse = !leavesLoop(First) && !isEmptyEdge(Second);
  mark(NeedsElse ? Marker::Else : Marker::EndIf);
  Pending.set_union(emitEdge(Second));
  if (NeedsElse)
    mark(Marker::EndIf);
  return Pending;
}

Targets Structurizer::emitMerges(ArrayRef<Node> Nodes, Targets Pending) {
  for (Node N : Nodes) {
    Pending.remove(N);
    bool NeedsGuard = !Pending.empty();
    if (NeedsGuard)
      openIf(appendBlock(), Operand::value(getFlag(N)), true);
    Pending.set_union(emitNode(N));
    if (NeedsGuard)
      mark(Marker::EndIf);
  }
  return Pending;
}

Targets Structurizer::emitBody(Node N) {
  Positions[N->getNumber()] = Layout.size();
  Block &Original = K.Blocks[N->getNumber()];
  Block &B = appendBlock();
  B.Successors = Original.Successors;
  B.Condition = Original.Condition;
  if (IsFinalPass)
    B.Instructions = std::move(Original.Instructions);
  SmallVector<Node, 2> Merges = AfterBranch.lookup(N);
  resetFlags(Merges);

  Targets Pending;
  if (B.Successors.size() == 2)
    Pending = emitBranch(B);
  else if (B.Successors.size() == 1)
    Pending = emitEdge(MF.getBlockNumbered(B.Successors[0]));
  else
    Pending.insert(nullptr);
  return emitMerges(Merges, std::move(Pending));
}

Targets Structurizer::emitNode(Node N) {
  if (!Loops.isLoopHeader(N))
    return emitBody(N);

  SmallVector<Node, 2> Merges = AfterLoop.lookup(N);
  appendBlock();
  resetFlags(Merges);
  mark(Marker::Loop);
  Innermost = Loops.getLoopFor(N);
  emitBody(N);
  mark(Marker::EndLoop);
  SmallVector<Node, 4> Exits;
  Innermost->getUniqueExitBlocks(Exits);
  Innermost = Innermost->getParentLoop();

  Targets Pending;
  for (Node Exit : Exits) {
    if (!leavesLoop(Exit)) {
      Pending.insert(Exit);
      continue;
    }
    // A lane that leaves several loops breaks out of one after the other.
    openIf(appendBlock(), Operand::value(getFlag(Exit)), true);
    mark(Marker::Break);
    mark(Marker::EndIf);
  }
  return emitMerges(Merges, std::move(Pending));
}

void Structurizer::run() {
  emitNode(&MF.front());
  Layout.clear();
  IsFinalPass = true;
  emitNode(&MF.front());

  for (Block &B : Layout)
    for (unsigned &Successor : B.Successors)
      Successor = Positions[Successor];
  for (auto &[Target, F] : Flags)
    K.Flags.push_back({F.Value, F.ResetBlock, Positions[Target->getNumber()]});
  K.Blocks = std::move(Layout);
}

void clover::structurize(KernelCode &K, MachineFunction &MF) {
  Structurizer(K, MF).run();
}
