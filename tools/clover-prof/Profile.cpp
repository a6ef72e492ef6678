// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads the runtime's records, one line of JSON each, and lays them on a
/// clock.

#include "Profile.h"
#include "Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace r600::tools {

// NOLINTNEXTLINE(misc-use-internal-linkage): llvm::json finds it by its name.
bool fromJSON(const json::Value &Record, ProfiledCommand &C, json::Path Path) {
  json::ObjectMapper Fields(Record, Path);
  if (!Fields || !Fields.map("name", C.Name) || !Fields.map("chip", C.Chip) ||
      !Fields.map("process", C.Process) ||
      !Fields.mapOptional("binary", C.Binary))
    return false;
  if (!C.isLaunch()) {
    // The middle of what clpeak's users measured over the bus.
    constexpr double BytesPerNanosecond = 3.9;
    bool IsRead = Fields.map("bytes", C.Bytes);
    double OnCard = 0;
    Fields.mapOptional("ns", OnCard);
    C.Nanoseconds = OnCard != 0 ? OnCard : double(C.Bytes) / BytesPerNanosecond;
    return IsRead;
  }
  std::vector<uint64_t> Addresses;
  std::vector<double> Cycles;
  bool IsRead =
      Fields.map("ns", C.Nanoseconds) && Fields.map("bound", C.Bound) &&
      Fields.map("wavefronts", C.Wavefronts) && Fields.map("limit", C.Limit) &&
      Fields.map("stalled", C.LdsStalled) &&
      Fields.map("moved", C.MovedBytes) &&
      Fields.map("wanted", C.WantedBytes) && Fields.map("l1", C.L1Hits) &&
      Fields.map("l2", C.L2Hits) && Fields.map("addresses", Addresses) &&
      Fields.map("cycles", Cycles);
  for (auto [Address, Count] : zip(Addresses, Cycles))
    C.Cycles.emplace_back(Address, Count);
  return IsRead;
}

Expected<std::vector<ProfiledCommand>> readProfile(StringRef Folder) {
  std::vector<ProfiledCommand> Commands;
  std::string Text =
      expectedToOptional(readFile((Folder + "/commands").str(), SIZE_MAX))
          .value_or("");
  // A program that was killed may have left half a line.
  for (StringRef Line :
       split(StringRef(Text).take_front(Text.rfind('\n') + 1), '\n')) {
    if (Line.empty())
      continue;
    ProfiledCommand &C = Commands.emplace_back();
    if (Error E = json::parse<ProfiledCommand>(Line).moveInto(C))
      return E;
    if (C.isLaunch())
      C.Binary = (Folder + "/" + C.Binary).str();
  }
  return Commands;
}

void printTimeline(raw_ostream &OS, ArrayRef<ProfiledCommand> Commands) {
  json::Array Events;
  // A card does one thing after the other.
  std::map<std::pair<int64_t, std::string>, std::pair<size_t, double>> Cards;
  for (const ProfiledCommand &C : Commands) {
    auto [Card, IsNew] =
        Cards.try_emplace({C.Process, C.Chip}, Cards.size(), 0);
    auto &[Track, Now] = Card->second;
    if (IsNew)
      Events.push_back(json::Object{
          {"name", "thread_name"},
          {"ph", "M"},
          {"pid", C.Process},
          {"tid", Track},
          {"args", json::Object{{"name", C.Chip + ", estimated"}}}});
    Events.push_back(json::Object{
        {"name", C.Name},
        {"cat", C.isLaunch() ? "launch" : "transfer"},
        {"ph", "X"},
        {"pid", C.Process},
        {"tid", Track},
        {"ts", Now / 1e3},
        {"dur", C.Nanoseconds / 1e3},
        {"args", C.isLaunch() ? json::Object{{"bound by", C.Bound}}
                              : json::Object{{"bytes", C.Bytes}}}});
    Now += C.Nanoseconds;
  }
  OS << json::Value(json::Object{{"traceEvents", std::move(Events)}}) << '\n';
}

} // namespace r600::tools
