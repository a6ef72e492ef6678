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

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERKERNEL_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERKERNEL_H

#include "AMDGPUClover/CloverOperations.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/DebugLoc.h"
#include <array>
#include <optional>
#include <vector>

namespace llvm {

class GlobalValue;
class MachineFunction;
class R600Subtarget;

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

struct Operand {
  enum KindType : uint8_t {
    Undefined,
    Value,
    /// Number is the bits, or the offset from Symbol.
    Literal,
    /// Number counts dwords in the parameter buffer.
    Parameter,
    /// Number is a register of the backend that is not a GPR.
    Special
  };

  KindType Kind = Undefined;
  uint32_t Number = 0;
  const GlobalValue *Symbol = nullptr;
  bool Negate = false;
  bool Absolute = false;
  /// The slot of the previous bundle that gives the value.
  std::optional<uint8_t> Forwarded = std::nullopt;

  static Operand value(ValueID V) { return {Value, V}; }
  static Operand literal(uint32_t Bits) { return {Literal, Bits}; }

  bool isValue() const { return Kind == Value; }
  bool isLiteral(uint32_t Bits) const {
    return Kind == Literal && !Symbol && Number == Bits;
  }
  bool hasModifiers() const { return Negate || Absolute; }
  bool hasSameSource(const Operand &Other) const {
    return Kind == Other.Kind && Number == Other.Number &&
           Symbol == Other.Symbol;
  }
  /// The register that stands for this literal without taking room, or 0.
  unsigned getInlineRegister() const;
  bool needsLiteral() const { return Kind == Literal && !getInlineRegister(); }
};

/// Where an ALU instruction can go in a bundle.
enum class Shape : uint8_t {
  Any,
  Vector,
  Trans,
  /// Slot x.
  LDS,
  /// Repeated in slots x to z, and in w if that is its result's channel.
  Three,
  Four,
  /// Double precision, in x and y or in all four.
  Pair64,
  Four64
};

struct Inst {
  enum KindType : uint8_t {
    /// Gives its result a value without any code.
    Define,
    ALU,
    /// An ALU instruction that decides which lanes enter the following If.
    Branch,
    Barrier,
    Fetch,
    Export,
    Wait
  };

  KindType Kind = ALU;
  /// The backend's, for an instruction in an ALU clause.
  unsigned Opcode = 0;
  /// A result that nothing needs is NoValue.
  SmallVector<ValueID, 1> Results;
  SmallVector<Operand, 3> Sources;
  DebugLoc Loc;
  Operation Op = {};

  // From the scheduler. The instructions of a bundle share a step.
  unsigned Step = 0;
  unsigned Clause = 0;
  uint8_t FirstSlot = 0;
  uint8_t SlotCount = 1;
  /// The channel in the encoding, for one that takes one slot.
  uint8_t Channel = 0;
  std::array<uint8_t, NumChannels> Swizzles = {};
  /// It must be in the bundle right after the instruction before it.
  bool IsGlued = false;

  static Inst copy(ValueID To, Operand From, DebugLoc Loc = {});

  bool isCopy() const;
  bool isInALUClause() const { return Kind >= ALU && Kind <= Barrier; }
  bool isDouble() const {
    return Op.Kind >= Operation::Add64 && Op.Kind <= Operation::FromDouble;
  }
  bool isIndexed() const {
    return Op.Kind == Operation::ReadIndexed ||
           Op.Kind == Operation::WriteIndexed;
  }
  /// The sources of its \p Part th slot.
  SmallVector<Operand, 3> getSourcesOfPart(unsigned Part) const;
};

/// Structured control flow.
enum class Marker : uint8_t { If, Else, EndIf, Loop, Break, EndLoop };

struct Block {
  std::vector<Inst> Instructions;
  SmallVector<Marker, 2> After;
  /// The edges that one lane can take. The blocks that only steer lanes through
  /// the structure have none.
  SmallVector<unsigned, 2> Successors;
  /// Chooses the first of two successors, unless it is zero.
  Operand Condition;
  unsigned LoopDepth = 0;
};

struct ValueInfo {
  std::optional<uint8_t> Channel;
  /// The members of a group share a register.
  std::optional<unsigned> Group;
  std::optional<unsigned> GPR;
  bool IsSpillable = true;
};

/// A value that says whether a lane is on its way to block Target.
struct Flag {
  ValueID Value;
  unsigned ResetBlock;
  unsigned Target;
};

struct KernelCode {
  const R600Subtarget *ST = nullptr;
  std::vector<Block> Blocks;
  std::vector<ValueInfo> Values;
  std::vector<std::array<ValueID, NumChannels>> Groups;
  std::vector<Flag> Flags;
  /// Private arrays: GPRs in each channel, and elements of scratch memory.
  std::array<unsigned, NumChannels> IndexedGPRs = {};
  unsigned ScratchElements = 0;
  /// Including those for spills.
  unsigned TotalScratchElements = 0;

  ValueID createValue() {
    Values.emplace_back();
    return Values.size() - 1;
  }
  Shape getShape(const Inst &I) const;
  bool isLDS(const Inst &I) const;
};

// The steps, in order.

/// Blocks keep their numbers. Reports what it cannot read.
std::optional<KernelCode> readKernel(MachineFunction &MF);
/// Lays the blocks out between markers.
void structurize(KernelCode &K, MachineFunction &MF);
void removeDeadCode(KernelCode &K);
/// Leaves about \p Limit values live at most.
void spill(KernelCode &K, unsigned Limit);
/// Puts operands where their instructions need them, with as few copies as it
/// can, and removes the copies that stand for phis.
void constrainAndCoalesce(KernelCode &K);
void insertWaits(KernelCode &K);
/// Looks at most \p Window instructions ahead.
void schedule(KernelCode &K, unsigned Window);
/// Returns false if the values do not fit.
bool allocateRegisters(KernelCode &K);
/// Replaces the body of \p MF.
void emitKernel(const KernelCode &K, MachineFunction &MF);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_CLOVERKERNEL_H
