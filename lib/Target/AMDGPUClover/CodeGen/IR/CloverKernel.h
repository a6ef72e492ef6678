//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A kernel between instruction selection and emission.
///
/// Here a value is one dword, and its channel is apart from its register: the
/// channel decides the slot of a bundle, so the scheduler picks it, and the
/// register is found afterwards. MachineIR's register classes cannot say that,
/// which is why the code is taken out of it and put back at the end.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERKERNEL_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERKERNEL_H

#include "AMDGPUClover/Format/Resources.h"
#include "CloverOperation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"
#include <array>
#include <string>
#include <vector>

namespace llvm {

class DILocation;

namespace clover {

using ValueID = unsigned;
constexpr ValueID NoValue = ~0U;
constexpr unsigned NumChannels = 4;
constexpr unsigned TransSlot = 4;
constexpr unsigned NumSlots = 5;
/// The four registers after these last for one ALU clause.
constexpr unsigned NumGPRs = 124;
/// The last of those takes the writes that nothing reads.
constexpr unsigned DiscardGPR = 127;
/// R0 and R1 hold the ids.
constexpr unsigned FirstIndexedGPR = 2;
/// The operands of any instruction fit into so many registers.
constexpr unsigned NumOperandGPRs = 3;

/// These have a register of their own: 0, 1, -1, 0.5 and 1.0.
inline constexpr uint32_t InlineNumbers[] = {0, 1, ~0U, 0x3F000000, 0x3F800000};

struct Operand {
  enum KindType : uint8_t {
    /// A gap in the data of an export.
    Undefined,
    Value,
    /// Number is the bits, or the offset from the symbol.
    Literal,
    /// Number counts dwords in the parameter buffer.
    Parameter,
    /// Each takes the oldest result from a queue of LDS.
    Queue,
    QueueB,
    WaveID,
    EngineID
  };

  KindType Kind = Undefined;
  uint32_t Number = 0;
  /// Counts from 1.
  uint32_t Symbol = 0;
  bool Negate = false;
  bool Absolute = false;
  /// The value comes from the previous bundle, and not from its register.
  bool IsForwarded = false;

  static Operand value(ValueID V) { return {Value, V}; }
  static Operand literal(uint32_t Bits) { return {Literal, Bits}; }

  bool isValue() const { return Kind == Value; }
  bool isQueue() const { return Kind == Queue || Kind == QueueB; }
  bool isNumber() const { return Kind == Literal && !Symbol; }
  bool isLiteral(uint32_t Bits) const { return isNumber() && Number == Bits; }
  bool hasModifiers() const { return Negate || Absolute; }
  bool hasSameSource(const Operand &Other) const {
    return Kind == Other.Kind && Number == Other.Number &&
           Symbol == Other.Symbol;
  }
  bool needsLiteral() const {
    return Kind == Literal && (Symbol || !is_contained(InlineNumbers, Number));
  }
};

struct Inst : Operation {
  Inst(const Operation &Op, ArrayRef<ValueID> Results = {},
       ArrayRef<Operand> Sources = {}, const DILocation *Loc = nullptr)
      : Operation(Op), Results(Results), Sources(Sources), Loc(Loc) {}
  static Inst copy(ValueID To, Operand From, const DILocation *Loc = nullptr);

  /// A result that nothing needs is NoValue.
  SmallVector<ValueID, 2> Results;
  SmallVector<Operand, 3> Sources;
  const DILocation *Loc;

  /// A copy that is there to keep two values apart.
  bool IsDeliberate = false;
  /// It must be in the bundle right after its leader, which is the last
  /// instruction before it that is not glued.
  bool IsGlued = false;
  /// The first of the slots that it takes.
  uint8_t Slot = 0;
  /// It shares a bundle with the instruction before it. Running the members of
  /// a bundle one after the other would do the same.
  bool JoinsBundle = false;
  bool StartsClause = false;
  /// The result is only forwarded, and goes to no register.
  bool SkipsWrite = false;

  /// Makes a comparison or a branch its exact opposite. Returns false if no
  /// instruction is that.
  bool invert();

  bool isCopy() const {
    return Op == Opcode::Mov && Sources[0].isValue() &&
           !Sources[0].hasModifiers() && !isClamped();
  }
  /// Whether the result is brought into the range from 0 to 1.
  bool isClamped() const {
    return getUnit() == Unit::ALU && !isIndexed() && Mode != 0;
  }
  /// Whether it can stand inside a clause, being no instruction of any.
  bool isTransparent() const {
    return getUnit() == Unit::None && !(Touches & Memory::Global);
  }
  bool fillsQueue() const {
    return has(OpcodeInfo::LDS) && has(OpcodeInfo::Reads);
  }
  ValueID getFirstResult() const {
    return Results.empty() ? NoValue : Results[0];
  }
  auto usedValues() const {
    return map_range(make_filter_range(Sources, std::mem_fn(&Operand::isValue)),
                     std::mem_fn(&Operand::Number));
  }
  auto definedValues() const {
    return make_filter_range(Results, [](ValueID V) { return V != NoValue; });
  }
};

/// Structured control flow.
enum class Marker : uint8_t { If, Else, EndIf, Loop, Break, EndLoop };

struct Block {
  std::vector<Inst> Instructions;
  SmallVector<Marker, 2> After;
  /// The edges that one lane can take. The blocks that only steer lanes through
  /// the structure have none.
  SmallVector<unsigned, 2> Successors;
};

struct ValueInfo {
  enum KindType : uint8_t {
    Ordinary,
    /// Says which block a lane is on its way to, so it is live along the
    /// structure, and not along the edges.
    Steering,
    /// Lives in scratch memory.
    Spilled
  };

  KindType Kind = Ordinary;
  std::optional<uint8_t> Channel = std::nullopt;
  /// The members of a group share a register.
  std::optional<unsigned> Group = std::nullopt;
  /// A GPR, or an element of scratch memory.
  std::optional<unsigned> Location = std::nullopt;
};

/// How far the passes have come. Each stage adds to the rules of the last, and
/// the verifier checks them.
enum class Stage : uint8_t {
  /// A reducible graph, whose loops have exits of their own. Copies stand for
  /// phis.
  Selected,
  /// The blocks are in the order of the code, between markers.
  Structured,
  /// Each operand is of a kind, and in a place, that its instruction can take.
  Constrained,
  /// What takes two bundles is a leader, with instructions glued to it.
  Paired,
  /// The ALU instructions are in bundles, and each value has a channel.
  Scheduled,
  InClauses,
  /// Each value that a register holds has one.
  Allocated,
  /// Each spilled value has an element.
  Placed,
  /// Waits have replaced the fences.
  Final
};

struct Kernel {
  std::string Name;
  bool IsCayman = false;
  unsigned GPRLimit = NumGPRs;
  Stage Reached = Stage::Selected;
  /// The first is the entry.
  std::vector<Block> Blocks;
  std::vector<ValueInfo> Values;
  std::vector<std::array<ValueID, NumChannels>> Groups;
  /// Private arrays: GPRs in each channel, and elements of scratch memory.
  std::array<unsigned, NumChannels> IndexedGPRs = {};
  unsigned ArrayElements = 0;

  ValueID createValue(const ValueInfo &Info = {}) {
    Values.push_back(Info);
    return Values.size() - 1;
  }
  unsigned getChannel(ValueID V) const { return Values[V].Channel.value_or(0); }
  bool isSpilled(ValueID V) const {
    return Values[V].Kind == ValueInfo::Spilled;
  }
  Shape getShape(const Inst &I) const;
  /// The channel that an ALU instruction must write, if that is settled.
  std::optional<uint8_t> getResultChannel(const Inst &I) const;
  unsigned getSlotCount(const Inst &I) const;

  unsigned countGPRs() const;
  unsigned countScratchElements() const;
  /// By block, from the markers.
  std::vector<unsigned> getLoopDepths() const;
};

/// Each takes a bundle or a clause from the front of \p Rest. An instruction
/// that is in none comes alone.
ArrayRef<Inst> takeBundle(ArrayRef<Inst> &Rest);
ArrayRef<Inst> takeClause(ArrayRef<Inst> &Rest);

/// The instructions that are glued to the first of \p Code.
inline ArrayRef<Inst> getFollowers(ArrayRef<Inst> Code) {
  if (Code.front().IsGlued)
    return {};
  return Code.drop_front().take_while(std::mem_fn(&Inst::IsGlued));
}

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERKERNEL_H
