//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Puts operands where their instructions need them.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/IR/CloverIssueRules.h"
#include "CloverPasses.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class Constrainer {
public:
  explicit Constrainer(Kernel &K);
  void run();

private:
  void copyOut(Operand &Source, const Inst &User);
  void shareAddress(Operand &Source, const Inst &User);
  unsigned createGroup();
  void join(ValueID V, unsigned Group, unsigned Channel);
  void pin(Operand &Source, unsigned Channel, const Inst &User,
           bool AtAnyPrice = false);
  void gather(MutableArrayRef<Operand> Sources, const Inst &User);
  void constrainALU(Inst &I);
  void constrainResults(Inst &I);
  void constrainSources(Inst &I);

  Kernel &K;
  /// Whether a value has one use, and is not the result of a phi.
  std::vector<bool> IsBrief;
  std::vector<Inst> Output;
  /// The block's last address that was not a value, and its copy.
  Operand LastAddress, LastAddressCopy;
};

} // namespace

Constrainer::Constrainer(Kernel &K) : K(K) {
  std::vector<unsigned> Uses(K.Values.size());
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions) {
      for (ValueID V : I.usedValues())
        ++Uses[V];
      if (I.isCopy() && I.Results[0] != NoValue)
        ++Uses[I.Results[0]];
    }
  for (unsigned Count : Uses)
    IsBrief.push_back(Count == 1);
}

/// The modifiers stay with the use.
void Constrainer::copyOut(Operand &Source, const Inst &User) {
  ValueID V = K.createValue();
  IsBrief.push_back(true);
  Inst &Copy = Output.emplace_back(
      Inst::copy(V, {Source.Kind, Source.Number, Source.Symbol}, User.Loc));
  Copy.IsDeliberate = true;
  Source = {Operand::Value, V, 0, Source.Negate, Source.Absolute};
}

/// Fetches through one parameter mostly differ in their offsets alone.
void Constrainer::shareAddress(Operand &Source, const Inst &User) {
  if (LastAddressCopy.isValue() && Source.hasSameSource(LastAddress)) {
    Source = LastAddressCopy;
    return;
  }
  LastAddress = Source;
  copyOut(Source, User);
  LastAddressCopy = Source;
}

unsigned Constrainer::createGroup() {
  K.Groups.push_back({NoValue, NoValue, NoValue, NoValue});
  return K.Groups.size() - 1;
}

void Constrainer::join(ValueID V, unsigned Group, unsigned Channel) {
  K.Values[V].Channel = Channel;
  K.Values[V].Group = Group;
  K.Groups[Group][Channel] = V;
}

/// If long-lived values all went to one channel, the other slots would idle.
void Constrainer::pin(Operand &Source, unsigned Channel, const Inst &User,
                      bool AtAnyPrice) {
  std::optional<uint8_t> Present =
      Source.isValue() ? K.Values[Source.Number].Channel : std::nullopt;
  if (Present == Channel)
    return;
  if (!Source.isValue() || Present || !(AtAnyPrice || IsBrief[Source.Number]))
    copyOut(Source, User);
  K.Values[Source.Number].Channel = Channel;
}

void Constrainer::gather(MutableArrayRef<Operand> Sources, const Inst &User) {
  auto IsDefined = [](const Operand &Source) {
    return Source.Kind != Operand::Undefined;
  };
  if (count_if(Sources, IsDefined) <= 1) {
    if (Operand *Only = find_if(Sources, IsDefined); Only != Sources.end())
      pin(*Only, Only - Sources.begin(), User);
    return;
  }

  auto Suits = [&](unsigned Group) {
    for (auto [Source, Member] : zip(Sources, K.Groups[Group]))
      if (IsDefined(Source) && Member != NoValue &&
          !Source.hasSameSource(Operand::value(Member)))
        return false;
    return true;
  };
  std::optional<unsigned> Group;
  for (const Operand &Source : Sources)
    if (std::optional<unsigned> Own =
            Source.isValue() ? K.Values[Source.Number].Group : std::nullopt)
      if (!Group && Suits(*Own))
        Group = Own;
  if (!Group)
    Group = createGroup();

  for (auto [Channel, Source] : enumerate(Sources)) {
    if (!IsDefined(Source) || K.Groups[*Group][Channel] != NoValue)
      continue;
    const ValueInfo *Info =
        Source.isValue() ? &K.Values[Source.Number] : nullptr;
    if (!Info || Info->Group || Info->Location ||
        Info->Channel.value_or(Channel) != Channel)
      copyOut(Source, User);
    join(Source.Number, *Group, Channel);
  }
}

void Constrainer::constrainALU(Inst &I) {
  BundleConstants Constants;
  for (Operand &Source : I.Sources) {
    BundleConstants More = Constants;
    More.add(Source);
    // The two halves of an indexed write must not need three windows.
    if (!More.fits() ||
        (I.Op == Opcode::WriteIndexed && Source.Kind == Operand::Parameter))
      copyOut(Source, I);
    else
      Constants = std::move(More);
  }
  // With the halves apart, three doubles never exceed a channel's read ports.
  if (I.has(OpcodeInfo::Double) && I.Op != Opcode::ToDouble)
    for (auto [N, Source] : enumerate(I.Sources))
      if (Source.isValue())
        pin(Source, N % 2, I, /*AtAnyPrice=*/true);
}

void Constrainer::constrainResults(Inst &I) {
  bool IsGroup =
      I.getUnit() == Unit::Fetch && range_size(I.definedValues()) > 1;
  if ((!IsGroup && !I.has(OpcodeInfo::Double)) || I.definedValues().empty() ||
      K.Values[*I.definedValues().begin()].Channel)
    return;
  unsigned Group = IsGroup ? createGroup() : 0;
  for (auto [Channel, V] : enumerate(I.Results)) {
    if (V != NoValue && IsGroup)
      join(V, Group, Channel);
    else if (V != NoValue)
      K.Values[V].Channel = Channel;
  }
}

void Constrainer::constrainSources(Inst &I) {
  if (I.getUnit() == Unit::ALU)
    return constrainALU(I);
  MutableArrayRef<Operand> Sources = I.Sources;
  MutableArrayRef<Operand> Address =
      Sources.take_front(I.info().NumAddressSources);
  if (Address.empty())
    return;
  bool IsDirect = (I.Touches & Memory::Scratch) && Address[0].isNumber();
  bool SelectsChannel = I.getUnit() == Unit::Fetch && Address.size() == 1;
  if (!IsDirect && !SelectsChannel)
    gather(Address, I);
  else if (!IsDirect && !Address[0].isValue())
    shareAddress(Address[0], I);
  gather(Sources.drop_front(Address.size()), I);
}

void Constrainer::run() {
  // A result's demands cannot give way, so they come first.
  for (Block &B : K.Blocks)
    for (Inst &I : B.Instructions)
      constrainResults(I);
  for (Block &B : K.Blocks) {
    for (Inst &I : B.Instructions) {
      constrainSources(I);
      Output.push_back(std::move(I));
    }
    B.Instructions = std::exchange(Output, {});
    LastAddressCopy = {};
  }
}

void clover::constrain(Kernel &K) { Constrainer(K).run(); }
