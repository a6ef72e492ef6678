// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Finds the definitions, the names and the decorations of ids.

#include "spirv/Translator.h"

using namespace llvm;

namespace r600::spirv {

Index::Index(const Binary &Source) : Source(Source) {
  for (const Instruction &I : Source.Instructions) {
    if (I.Result != 0)
      Definitions[I.Result] = &I;
    if (I.Code == Op::OpName)
      Names[I.Operands[0]] = &I;
    if (I.Code == Op::OpDecorate || I.Code == Op::OpDecorateId)
      Decorations.emplace(I.Operands[0], &I);
    if (I.Code != Op::OpGroupDecorate)
      continue;
    auto Group = to_vector(
        make_second_range(make_range(Decorations.equal_range(I.Operands[0]))));
    for (Id Target : drop_begin(I.Operands))
      for (const Instruction *Member : Group)
        Decorations.emplace(Target, Member);
  }
}

const Instruction &Index::definition(Id Of) const {
  auto Found = Definitions.find(Of);
  require(Found != Definitions.end());
  return *Found->second;
}

SmallVector<ArrayRef<uint32_t>, 2> Index::decorations(Id Of,
                                                      Decoration Kind) const {
  SmallVector<ArrayRef<uint32_t>, 2> Found;
  for (auto [Target, I] : make_range(Decorations.equal_range(Of)))
    if (Decoration(I->Operands[1]) == Kind)
      Found.push_back(ArrayRef(I->Operands).drop_front(2));
  return Found;
}

std::optional<uint32_t> Index::findLiteral(Id Of, Decoration Kind) const {
  for (ArrayRef<uint32_t> Operands : decorations(Of, Kind))
    if (!Operands.empty())
      return Operands.front();
  return std::nullopt;
}

std::optional<std::pair<std::string, spv::LinkageType>>
Index::findLinkage(Id Of) const {
  for (auto [Target, I] : make_range(Decorations.equal_range(Of)))
    if (Decoration(I->Operands[1]) == Decoration::LinkageAttributes)
      return std::pair(I->getString(2), spv::LinkageType(I->Operands.back()));
  return std::nullopt;
}

std::string Index::debugName(Id Of) const {
  auto Found = Names.find(Of);
  return Found != Names.end() ? Found->second->getString(1) : "";
}

} // namespace r600::spirv
