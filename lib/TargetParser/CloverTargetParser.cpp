//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The table of chips.
//
//===----------------------------------------------------------------------===//

#include "llvm/TargetParser/CloverTargetParser.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::clover;

constexpr uint16_t CedarIds[] = {0x68E0, 0x68E1, 0x68E4, 0x68E5,
                                 0x68E8, 0x68E9, 0x68F1, 0x68F2,
                                 0x68F8, 0x68F9, 0x68FA, 0x68FE};
constexpr uint16_t RedwoodIds[] = {0x68C0, 0x68C1, 0x68C7, 0x68C8, 0x68C9,
                                   0x68D8, 0x68D9, 0x68DA, 0x68DE};
constexpr uint16_t JuniperIds[] = {0x68A0, 0x68A1, 0x68A8, 0x68A9, 0x68B0,
                                   0x68B8, 0x68B9, 0x68BA, 0x68BE, 0x68BF};
constexpr uint16_t CypressIds[] = {0x6880, 0x6888, 0x6889, 0x688A, 0x688C,
                                   0x688D, 0x6898, 0x6899, 0x689B, 0x689E};
constexpr uint16_t HemlockIds[] = {0x689C, 0x689D};
constexpr uint16_t PalmIds[] = {0x9802, 0x9803, 0x9804, 0x9805, 0x9806,
                                0x9807, 0x9808, 0x9809, 0x980A};
constexpr uint16_t SumoIds[] = {0x9640, 0x9641, 0x9647, 0x9648, 0x964A,
                                0x964B, 0x964C, 0x964E, 0x964F};
constexpr uint16_t Sumo2Ids[] = {0x9642, 0x9643, 0x9644, 0x9645, 0x9649};
constexpr uint16_t BartsIds[] = {0x6720, 0x6721, 0x6722, 0x6723, 0x6724,
                                 0x6725, 0x6726, 0x6727, 0x6728, 0x6729,
                                 0x6738, 0x6739, 0x673E};
constexpr uint16_t TurksIds[] = {
    0x6740, 0x6741, 0x6742, 0x6743, 0x6744, 0x6745, 0x6746, 0x6747, 0x6748,
    0x6749, 0x674A, 0x6750, 0x6751, 0x6758, 0x6759, 0x675B, 0x675D, 0x675F,
    0x6840, 0x6841, 0x6842, 0x6843, 0x6849, 0x6850, 0x6858, 0x6859};
constexpr uint16_t CaicosIds[] = {0x6760, 0x6761, 0x6762, 0x6763, 0x6764,
                                  0x6765, 0x6766, 0x6767, 0x6768, 0x6770,
                                  0x6771, 0x6772, 0x6778, 0x6779, 0x677B};
constexpr uint16_t CaymanIds[] = {0x6700, 0x6701, 0x6702, 0x6703, 0x6704,
                                  0x6705, 0x6706, 0x6707, 0x6708, 0x6709,
                                  0x6718, 0x6719, 0x671C, 0x671D, 0x671F};
constexpr uint16_t ArubaIds[] = {
    0x9900, 0x9901, 0x9903, 0x9904, 0x9905, 0x9906, 0x9907, 0x9908,
    0x9909, 0x990A, 0x990B, 0x990C, 0x990D, 0x990E, 0x990F, 0x9910,
    0x9913, 0x9917, 0x9918, 0x9919, 0x9990, 0x9991, 0x9992, 0x9993,
    0x9994, 0x9995, 0x9996, 0x9997, 0x9998, 0x9999, 0x999A, 0x999B,
    0x999C, 0x999D, 0x99A0, 0x99A2, 0x99A4};

constexpr unsigned LowEnd = Chip::PushErratum | Chip::SmallStack;

// clang-format off
constexpr Chip Chips[] = {
    {"aruba", "cayman", ELF::EF_AMDGPU_MACH_R600_CAYMAN, "Devastator",
     Chip::Cayman | Chip::Fp64 | Chip::Apu,
     ArubaIds, {6, 800, 512, 4, 29.9, 32}},
    {"barts", "barts", ELF::EF_AMDGPU_MACH_R600_BARTS, "Barts",
     Chip::PushErratum | Chip::TwoEngines,
     BartsIds, {14, 900, 1024, 8, 134.4, 32}},
    {"caicos", "caicos", ELF::EF_AMDGPU_MACH_R600_CAICOS, "Caicos",
     LowEnd | Chip::NoVertexCache,
     CaicosIds, {2, 625, 512, 2, 25.6, 16}},
    {"cayman", "cayman", ELF::EF_AMDGPU_MACH_R600_CAYMAN, "Cayman",
     Chip::Cayman | Chip::Fp64 | Chip::TwoEngines,
     CaymanIds, {24, 880, 2048, 8, 176, 32}},
    {"cedar", "cedar", ELF::EF_AMDGPU_MACH_R600_CEDAR, "Cedar",
     LowEnd | Chip::Wave32 | Chip::NoVertexCache,
     CedarIds, {2, 650, 512, 2, 12.8, 16}},
    {"cypress", "cypress", ELF::EF_AMDGPU_MACH_R600_CYPRESS, "Cypress",
     Chip::Fp64 | Chip::TwoEngines,
     CypressIds, {20, 850, 1024, 8, 153.6, 32}},
    {"hemlock", "cypress", ELF::EF_AMDGPU_MACH_R600_CYPRESS, "Cypress",
     Chip::Fp64 | Chip::TwoEngines,
     HemlockIds, {20, 725, 1024, 8, 128, 32}},
    {"juniper", "juniper", ELF::EF_AMDGPU_MACH_R600_JUNIPER, "Juniper",
     0,
     JuniperIds, {10, 850, 1024, 4, 76.8, 32}},
    {"palm", "cedar", ELF::EF_AMDGPU_MACH_R600_CEDAR, "Loveland",
     LowEnd | Chip::Wave32 | Chip::NoVertexCache | Chip::Apu,
     PalmIds, {2, 492, 384, 2, 8.5, 16}},
    {"redwood", "redwood", ELF::EF_AMDGPU_MACH_R600_REDWOOD, "Redwood",
     LowEnd,
     RedwoodIds, {5, 775, 512, 4, 64, 16}},
    {"sumo", "sumo", ELF::EF_AMDGPU_MACH_R600_SUMO, "BeaverCreek",
     LowEnd | Chip::NoVertexCache | Chip::Apu,
     SumoIds, {5, 600, 512, 4, 29.9, 16}},
    {"sumo2", "sumo", ELF::EF_AMDGPU_MACH_R600_SUMO, "WinterPark",
     Chip::PushErratum | Chip::NoVertexCache | Chip::Apu,
     Sumo2Ids, {2, 444, 512, 4, 25.6, 16}},
    {"turks", "turks", ELF::EF_AMDGPU_MACH_R600_TURKS, "Turks",
     LowEnd,
     TurksIds, {6, 800, 1024, 4, 64, 16}},
};
// clang-format on

/// For each lane. The other eight are the temporaries of two ALU clauses.
constexpr unsigned GprsOfSimd = 248;

static unsigned countGprsUnderMesa(const Chip &C) {
  return C.has(Chip::Cayman) ? GprsOfSimd : GprsOfSimd - 8;
}

unsigned Chip::maxGroupSize(unsigned Gprs, unsigned StackEntries) const {
  return waveSize() * std::min(GprsOfSimd / std::max(Gprs, 1U),
                               stackEntries() / std::max(StackEntries, 1U));
}

unsigned Chip::maxGroupSizeUnderMesa(unsigned Gprs,
                                     unsigned StackEntries) const {
  unsigned Wavefronts = countGprsUnderMesa(*this) / std::max(Gprs, 1U);
  return std::min(Wavefronts * waveSize(), maxGroupSize(Gprs, StackEntries));
}

unsigned Chip::gprBudget(unsigned Items) const {
  unsigned Wavefronts = divideCeil(Items, waveSize());
  return std::min(MaxGPRs, countGprsUnderMesa(*this) / Wavefronts);
}

bool Chip::canRunCodeFor(const Chip &Other) const {
  return has(Cayman) == Other.has(Cayman) && has(Wave32) == Other.has(Wave32) &&
         (has(Fp64) || !Other.has(Fp64)) &&
         (!has(NoVertexCache) || Other.has(NoVertexCache)) &&
         (!has(PushErratum) || Other.has(PushErratum));
}

StringRef Chip::builtinsFile() const {
  return has(Fp64) ? "lib/r600-clover/builtins-cypress.a"
                   : "lib/r600-clover/builtins-cedar.a";
}

ArrayRef<Chip> clover::allChips() { return Chips; }

const Chip *clover::findChip(StringRef Name) {
  for (const Chip &C : Chips)
    if (C.Name == Name)
      return &C;
  return nullptr;
}

const Chip *clover::findChipByPciId(uint32_t Id) {
  for (const Chip &C : Chips)
    if (is_contained(C.PciIds, Id))
      return &C;
  return nullptr;
}

const Chip &clover::findChipOrDefault(StringRef Name) {
  const Chip *Found = findChip(Name);
  return Found ? *Found : *findChip(DefaultChip);
}

static auto getChipNames() {
  return map_range(Chips, [](const Chip &C) { return StringRef(C.Name); });
}

std::string clover::describeUnknownChip(StringRef Name) {
  return "unknown chip '" + Name.str() + "'; choose one of " +
         join(getChipNames(), ", ");
}

Error clover::checkTarget(const Triple &TT, StringRef ChipName) {
  // An operating system would move the arguments in the parameter buffer.
  if (TT.getArch() != Triple::r600 || TT.getOS() != Triple::UnknownOS ||
      !TT.isOSBinFormatELF())
    return createStringError("'" + TT.str() +
                             "' is not a Clover target; use r600-clover");
  if (findChip(ChipName))
    return Error::success();
  return createStringError("r600-clover does not support the chip '" +
                           ChipName + "'; choose one of " +
                           join(getChipNames(), ", "));
}

SmallVector<StringRef> clover::parseChipList(StringRef List) {
  SetVector<StringRef, SmallVector<StringRef>> Listed;
  SmallVector<StringRef> Names;
  List.split(Names, ',');
  for (StringRef Name : Names) {
    bool IsAll = Name == "all" || List == "any";
    Listed.insert(IsAll ? StringRef(DefaultChip) : Name);
    if (IsAll)
      Listed.insert_range(getChipNames());
  }
  return Listed.takeVector();
}
