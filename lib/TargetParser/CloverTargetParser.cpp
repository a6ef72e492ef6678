//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Checks triples and chips.
//
//===----------------------------------------------------------------------===//

#include "llvm/TargetParser/CloverTargetParser.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TargetParser/TargetParser.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

static bool isSupportedChip(StringRef Chip) {
  return AMDGPU::parseArchR600(Chip) >= AMDGPU::GK_CEDAR;
}

static SmallVector<StringRef> getAllChips() {
  SmallVector<StringRef> Chips;
  AMDGPU::fillValidArchListR600(Chips);
  erase_if(Chips, std::not_fn(isSupportedChip));
  sort(Chips);
  return Chips;
}

SmallVector<StringRef> clover::parseChipList(StringRef List) {
  SetVector<StringRef, SmallVector<StringRef>> Chips;
  SmallVector<StringRef> Names;
  List.split(Names, ',');
  for (StringRef Name : Names) {
    Chips.insert(Name == "all" ? StringRef(DefaultChip) : Name);
    if (Name == "all")
      Chips.insert_range(getAllChips());
  }
  return Chips.takeVector();
}

Error clover::checkTarget(const Triple &TT, StringRef Chip) {
  // An operating system would move the arguments in the parameter buffer.
  if (TT.getArch() != Triple::r600 || TT.getOS() != Triple::UnknownOS ||
      !TT.isOSBinFormatELF())
    return createStringError("'" + TT.str() +
                             "' is not a Clover target; use r600-clover");
  if (isSupportedChip(Chip))
    return Error::success();
  return createStringError("r600-clover does not support the chip '" + Chip +
                           "'; choose one of " + join(getAllChips(), ", "));
}

bool clover::hasFMA(StringRef Chip) {
  return AMDGPU::getArchAttrR600(AMDGPU::parseArchR600(Chip)) &
         AMDGPU::FEATURE_FMA;
}

bool clover::isCayman(StringRef Chip) {
  return AMDGPU::parseArchR600(Chip) == AMDGPU::GK_CAYMAN;
}

std::string clover::getAMDName(StringRef Chip) {
  return StringSwitch<std::string>(Chip)
      .Case("aruba", "Devastator")
      .Case("hemlock", "Cypress")
      .Case("palm", "Loveland")
      .Case("sumo", "BeaverCreek")
      .Case("sumo2", "WinterPark")
      .Default(Chip.take_front().upper() + Chip.substr(1).str());
}

StringRef clover::getBuiltinsFile(StringRef Chip) {
  return hasFMA(Chip) ? "lib/r600-clover/builtins-cypress.a"
                      : "lib/r600-clover/builtins-cedar.a";
}

/// For each lane. Of its 256, eight are the temporaries of two ALU clauses, and
/// on Evergreen Mesa keeps eight more from a work-group.
static unsigned getGPRsOfSIMD(StringRef Chip) {
  return clover::isCayman(Chip) ? 248 : 240;
}

static unsigned getWavefrontSize(StringRef Chip) {
  return AMDGPU::parseArchR600(Chip) == AMDGPU::GK_CEDAR ? 32 : 64;
}

unsigned clover::getGPRBudget(StringRef Chip, unsigned Items) {
  return std::min(MaxGPRs, getGPRsOfSIMD(Chip) /
                               divideCeil(Items, getWavefrontSize(Chip)));
}

unsigned clover::getMaxGroupSize(StringRef Chip, unsigned GPRs,
                                 unsigned StackEntries) {
  using namespace AMDGPU;
  bool HasLargeStack = is_contained(
      {GK_JUNIPER, GK_CYPRESS, GK_BARTS, GK_CAYMAN}, parseArchR600(Chip));
  return getWavefrontSize(Chip) *
         std::min(getGPRsOfSIMD(Chip) / GPRs,
                  (HasLargeStack ? 512 : 256) / std::max(StackEntries, 1U));
}
