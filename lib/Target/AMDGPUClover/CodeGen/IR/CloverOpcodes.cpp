//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Expands CloverOpcodes.def.
//
//===----------------------------------------------------------------------===//

#include "CloverOpcodes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace llvm::clover;

constexpr unsigned Float = OpcodeInfo::Float, Double = OpcodeInfo::Double,
                   Branch = OpcodeInfo::Branch, LDS = OpcodeInfo::LDS,
                   Reads = OpcodeInfo::Reads, Writes = OpcodeInfo::Writes,
                   Orders = OpcodeInfo::Orders;

const OpcodeInfo clover::OpcodeTable[] = {
#define ALU(Name, Text, Results, Sources, Flags, Evergreen, Cayman, ...)       \
  {Text,  Unit::ALU,        Results,       Sources,          0,                \
   Flags, Shape::Evergreen, Shape::Cayman, {"", "clamp", ""}},
#define OTHER(Name, Text, On, Results, Sources, Address, Flags, ...)           \
  {Text,  Unit::On,   Results,    Sources,      Address,                       \
   Flags, Shape::Any, Shape::Any, {__VA_ARGS__}},
#include "CloverOpcodes.def"
};

std::optional<Opcode> clover::findOpcode(StringRef Name) {
  static const StringMap<Opcode> ByName = [] {
    StringMap<Opcode> Map;
    for (auto [Number, Info] : enumerate(OpcodeTable))
      Map[Info.Name] = Opcode(Number);
    return Map;
  }();
  auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return std::nullopt;
  return Found->second;
}
