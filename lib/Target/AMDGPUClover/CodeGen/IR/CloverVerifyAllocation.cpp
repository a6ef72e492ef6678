//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Runs a kernel on registers that hold the names of values, until nothing
/// changes. Each read must then find its value there, on every path.
//
//===----------------------------------------------------------------------===//

#include "CloverVerifier.h"
#include <set>

using namespace llvm;
using namespace llvm::clover;

namespace {

/// The value in each dword of the registers, and then of scratch memory.
using Contents = std::vector<ValueID>;

class AllocationChecker {
public:
  explicit AllocationChecker(const Kernel &K) : K(K) {}
  Error run();

private:
  bool isTracked(ValueID V) const {
    return K.Values[V].Kind == ValueInfo::Ordinary ||
           (K.isSpilled(V) && K.Reached >= Stage::Placed);
  }
  unsigned getPlace(ValueID V) const {
    return ((*K.Values[V].Location + (K.isSpilled(V) ? DiscardGPR : 0)) *
            NumChannels) +
           K.getChannel(V);
  }
  const char *checkLocation(ValueID V) const;
  Error checkLocations() const;
  Error checkSteering() const;
  const char *runBundle(ArrayRef<Inst> Bundle, Contents &Now) const;
  Error runBlock(unsigned Index, Contents &Now) const;

  const Kernel &K;
};

} // namespace

/// The values that \p I reads from their places, and writes to them.
static SmallVector<ValueID> getReads(const Inst &I) {
  SmallVector<ValueID> Values;
  for (const Operand &Source : I.Sources)
    if (Source.isValue() && !Source.IsForwarded)
      Values.push_back(Source.Number);
  return Values;
}

static SmallVector<ValueID> getWrites(const Inst &I) {
  return I.SkipsWrite ? SmallVector<ValueID>()
                      : SmallVector<ValueID>(I.definedValues());
}

const char *AllocationChecker::checkLocation(ValueID V) const {
  const ValueInfo &Info = K.Values[V];
  if (K.isSpilled(V))
    return isTracked(V) && Info.Location < K.ArrayElements
               ? "a spilled value has no element of its own"
               : nullptr;
  if (!Info.Location)
    return "a value has no register";
  unsigned GPR = *Info.Location;
  if (GPR >= K.GPRLimit && (GPR < NumGPRs || !isTracked(V)))
    return "a register is past the kernel's limit";
  if (GPR - FirstIndexedGPR < K.IndexedGPRs[*Info.Channel])
    return "a value is in the registers of an array";
  if (Info.Group && any_of(K.Groups[*Info.Group], [&](ValueID Member) {
        return Member != NoValue && K.Values[Member].Location != GPR;
      }))
    return "a group is in several registers";
  return nullptr;
}

Error AllocationChecker::checkLocations() const {
  for (auto [Index, B] : enumerate(K.Blocks))
    for (const Inst &I : B.Instructions)
      for (ValueID V : concat<const ValueID>(getReads(I), getWrites(I)))
        if (const char *Rule = checkLocation(V))
          return makeViolation(K, Index, &I, Rule);
  return Error::success();
}

/// No edges lead to the reads of a steering value, so the order of the code
/// must do: its place is its own from the first write, and through all loops
/// that have an access.
Error AllocationChecker::checkSteering() const {
  std::vector<unsigned> Depths = K.getLoopDepths();
  Contents Now(DiscardGPR * NumChannels, NoValue);
  std::set<unsigned> HeldForLoop;
  for (auto [Index, B] : enumerate(K.Blocks)) {
    if (Depths[Index] == 0)
      HeldForLoop.clear();
    for (const Inst &I : B.Instructions) {
      for (ValueID V : getReads(I)) {
        if (K.Values[V].Kind != ValueInfo::Steering)
          continue;
        if (Now[getPlace(V)] != V)
          return makeViolation(K, Index, &I, "a steering value is overwritten");
        if (Depths[Index] != 0)
          HeldForLoop.insert(getPlace(V));
      }
      for (ValueID V : getWrites(I)) {
        if (K.isSpilled(V))
          continue;
        if (Now[getPlace(V)] != V && HeldForLoop.count(getPlace(V)))
          return makeViolation(K, Index, &I, "a steering value is overwritten");
        Now[getPlace(V)] = V;
      }
    }
  }
  return Error::success();
}

const char *AllocationChecker::runBundle(ArrayRef<Inst> Bundle,
                                         Contents &Now) const {
  for (const Inst &I : Bundle)
    for (ValueID V : getReads(I))
      if (isTracked(V) && Now[getPlace(V)] != V)
        return "a source is not in its place on every path";
  SmallVector<unsigned, NumSlots> Written;
  for (const Inst &I : Bundle)
    for (ValueID V : I.definedValues()) {
      if (!K.Values[V].Location)
        continue;
      ValueID &Held = Now[getPlace(V)];
      if (I.SkipsWrite) {
        Held = Held == V ? NoValue : Held;
        continue;
      }
      if (is_contained(Written, getPlace(V)))
        return "two results go to one place";
      Written.push_back(getPlace(V));
      Held = V;
    }
  return nullptr;
}

Error AllocationChecker::runBlock(unsigned Index, Contents &Now) const {
  for (ArrayRef<Inst> Rest = K.Blocks[Index].Instructions; !Rest.empty();) {
    SmallVector<unsigned> Fetched;
    for (ArrayRef<Inst> Clause = takeClause(Rest); !Clause.empty();) {
      ArrayRef<Inst> Bundle = takeBundle(Clause);
      if (const char *Rule = runBundle(Bundle, Now))
        return makeViolation(K, Index, Bundle.data(), Rule);
      if (Bundle[0].getUnit() != Unit::Fetch)
        continue;
      for (ValueID V : Bundle[0].usedValues())
        if (!K.isSpilled(V) && is_contained(Fetched, K.Values[V].Location))
          return makeViolation(K, Index, Bundle.data(),
                               "an earlier fetch of the clause writes the "
                               "register of the address");
      for (ValueID V : Bundle[0].definedValues())
        Fetched.push_back(*K.Values[V].Location);
    }
    std::fill(&Now[NumGPRs * NumChannels], &Now[DiscardGPR * NumChannels],
              NoValue);
  }
  return Error::success();
}

/// A place only ever loses its value as more paths are seen, so a read that
/// fails once fails for good.
Error AllocationChecker::run() {
  if (Error E = checkLocations())
    return E;
  if (Error E = checkSteering())
    return E;
  std::vector<Contents> OnEntry(K.Blocks.size());
  OnEntry[0].assign((DiscardGPR + 1 + K.countScratchElements()) * NumChannels,
                    NoValue);
  for (std::set<unsigned> Worklist = {0}; !Worklist.empty();) {
    unsigned Index = Worklist.extract(Worklist.begin()).value();
    Contents Now = OnEntry[Index];
    if (Error E = runBlock(Index, Now))
      return E;
    for (unsigned Successor : K.Blocks[Index].Successors) {
      if (OnEntry[Successor].empty()) {
        OnEntry[Successor] = Now;
        Worklist.insert(Successor);
      }
      for (auto [Known, Arriving] : zip(OnEntry[Successor], Now))
        if (Known != Arriving && Known != NoValue) {
          Known = NoValue;
          Worklist.insert(Successor);
        }
    }
  }
  return Error::success();
}

Error clover::verifyAllocation(const Kernel &K) {
  return AllocationChecker(K).run();
}
