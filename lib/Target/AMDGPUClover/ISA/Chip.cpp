//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// \file
/// The table of chips.
//
//===----------------------------------------------------------------------===//

#include "Chip.h"
#include <algorithm>

namespace r600::isa {

namespace {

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

constexpr Chip Chips[] = {
    {"aruba", "cayman", Chip::Cayman | Chip::Fp64, ArubaIds, {6, 800, 512}},
    {"barts",
     "barts",
     Chip::PushErratum | Chip::TwoEngines,
     BartsIds,
     {14, 900, 1024}},
    {"caicos",
     "caicos",
     LowEnd | Chip::NoVertexCache,
     CaicosIds,
     {2, 625, 512}},
    {"cayman",
     "cayman",
     Chip::Cayman | Chip::Fp64 | Chip::TwoEngines,
     CaymanIds,
     {24, 880, 2048}},
    {"cedar",
     "cedar",
     LowEnd | Chip::Wave32 | Chip::NoVertexCache,
     CedarIds,
     {2, 650, 512}},
    {"cypress",
     "cypress",
     Chip::Fp64 | Chip::TwoEngines,
     CypressIds,
     {20, 850, 1024}},
    {"hemlock",
     "cypress",
     Chip::Fp64 | Chip::TwoEngines,
     HemlockIds,
     {20, 725, 1024}},
    {"juniper", "juniper", 0, JuniperIds, {10, 850, 1024}},
    {"palm",
     "cedar",
     LowEnd | Chip::Wave32 | Chip::NoVertexCache,
     PalmIds,
     {2, 492, 384}},
    {"redwood", "redwood", LowEnd, RedwoodIds, {5, 775, 512}},
    {"sumo", "sumo", LowEnd | Chip::NoVertexCache, SumoIds, {5, 600, 512}},
    {"sumo2",
     "sumo",
     Chip::PushErratum | Chip::NoVertexCache,
     Sumo2Ids,
     {2, 444, 512}},
    {"turks", "turks", LowEnd, TurksIds, {6, 800, 1024}},
};

} // namespace

unsigned Chip::maxGroupSize(unsigned Gprs, unsigned StackEntries) const {
  // The other eight are the temporaries of two ALU clauses.
  constexpr unsigned GprsOfSimd = 248;
  return waveSize() * std::min(GprsOfSimd / std::max(Gprs, 1U),
                               stackEntries() / std::max(StackEntries, 1U));
}

std::string Chip::amdName() const {
  static constexpr std::pair<std::string_view, const char *> Others[] = {
      {"aruba", "Devastator"},
      {"hemlock", "Cypress"},
      {"palm", "Loveland"},
      {"sumo", "BeaverCreek"},
      {"sumo2", "WinterPark"}};
  for (auto [Ours, Theirs] : Others)
    if (Ours == Name)
      return Theirs;
  return char(Name[0] - 'a' + 'A') + std::string(Name + 1);
}

bool Chip::canRunCodeFor(const Chip &Other) const {
  return has(Cayman) == Other.has(Cayman) && has(Wave32) == Other.has(Wave32) &&
         (has(Fp64) || !Other.has(Fp64)) &&
         (!has(NoVertexCache) || Other.has(NoVertexCache)) &&
         (!has(PushErratum) || Other.has(PushErratum));
}

llvm::ArrayRef<Chip> allChips() { return Chips; }

const Chip *findChip(std::string_view Name) {
  for (const Chip &C : Chips)
    if (C.Name == Name)
      return &C;
  return nullptr;
}

const Chip *findChipByPciId(uint32_t Id) {
  for (const Chip &C : Chips)
    if (llvm::is_contained(C.PciIds, Id))
      return &C;
  return nullptr;
}

std::string describeUnknownChip(std::string_view Name) {
  std::string Text = "unknown chip '" + std::string(Name) + "'; choose one of";
  for (const Chip &C : Chips)
    Text += (&C == Chips ? " " : ", ") + std::string(C.Name);
  return Text;
}

} // namespace r600::isa
