//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Looks up Opcodes.def.
//
//===----------------------------------------------------------------------===//

#include "Opcodes.h"

namespace r600::isa {

const CfInfo *describe(CfOp Op) {
  switch (Op) {
#define CF(Name, Code, Kind, Chips)                                            \
  case CfOp::Name: {                                                           \
    static constexpr CfInfo Info{#Name, CfInfo::Kind, CfInfo::Chips};          \
    return &Info;                                                              \
  }
#include "Opcodes.def"
  }
  return nullptr;
}

const AluInfo *describe(AluOp Op) {
  constexpr unsigned Float = AluInfo::Float, Double = AluInfo::Double,
                     Fused = AluInfo::Fused, Predicate = AluInfo::Predicate,
                     Lds = AluInfo::Lds, Queues = AluInfo::Queues,
                     Converts = AluInfo::Converts;
  switch (Op) {
#define ALU(Name, Code, Sources, EvergreenSlots, CaymanSlots, Flags)           \
  case AluOp::Name: {                                                          \
    static constexpr AluInfo Info{#Name, Sources, Slots::EvergreenSlots,       \
                                  Slots::CaymanSlots, Flags};                  \
    return &Info;                                                              \
  }
#include "Opcodes.def"
  }
  return nullptr;
}

const char *name(FetchOp Op) {
  switch (Op) {
#define FETCH(Name, Code)                                                      \
  case FetchOp::Name:                                                          \
    return #Name;
#include "Opcodes.def"
  }
  return nullptr;
}

const char *name(RatOp Op) {
  switch (Op) {
#define RAT(Name, Code)                                                        \
  case RatOp::Name:                                                            \
    return #Name;
#include "Opcodes.def"
  }
  return nullptr;
}

Slots AluInfo::slots(const Chip &C) const {
  if ((has(Double) || has(Fused)) && !C.has(Chip::Fp64))
    return Slots::None;
  return C.has(Chip::Cayman) ? CaymanSlots : EvergreenSlots;
}

} // namespace r600::isa
