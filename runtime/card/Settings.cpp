// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads the environment.

#include "card/Settings.h"
#include "AMDGPUClover/ISA/Support.h"
#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

namespace r600::card {

static std::string_view setting(const char *Name) {
  const char *Value = secure_getenv(Name);
  return Value ? Value : "";
}

template <typename T> static T number(const char *Name, T Largest) {
  std::string_view Text = setting(Name);
  T Value = 0;
  auto [End, Error] = std::from_chars(Text.begin(), Text.end(), Value);
  bool InRange = Value >= 0 && Value <= Largest;
  if (!Text.empty() && (Error != std::errc() || End != Text.end() || !InRange))
    throw std::invalid_argument(
        format("%s is '%s', not a number from 0 to %.0f", Name,
               std::string(Text).c_str(), double(Largest)));
  return Value;
}

/// Returns the index of the setting among \p Names. The first is the default.
static size_t choice(const char *Name,
                     const std::array<const char *, 3> &Names) {
  std::string Text(setting(Name));
  const auto *Found = std::ranges::find(Names, Text);
  if (Found == Names.end() && !Text.empty())
    throw std::invalid_argument(format("%s is '%s', not %s, %s or %s", Name,
                                       Text.c_str(), Names[0], Names[1],
                                       Names[2]));
  return Text.empty() ? 0 : Found - Names.begin();
}

static GuessSet readOtherwise() {
  static constexpr std::string_view Names[] = {"buffer-ends",   "own-scratch",
                                               "filter-bits",   "wide-shifts",
                                               "half-rounding", "index-wrap"};
  GuessSet Set;
  std::istringstream List{std::string(setting("R600_CLOVER_OTHERWISE"))};
  for (std::string Name; std::getline(List, Name, ',');) {
    const std::string_view *Found = std::ranges::find(Names, Name);
    if (Found == std::end(Names))
      throw std::invalid_argument("R600_CLOVER_OTHERWISE: '" + Name +
                                  "' is none of the card's guesses");
    Set.Bits |= 1U << (Found - Names);
  }
  return Set;
}

static bool isOn(const char *Name) {
  return !setting(Name).empty() && setting(Name) != "0";
}

Settings Settings::read() {
  return {.Device = setting("R600_CLOVER_DEVICE"),
          .Cache = setting("R600_CLOVER_CACHE"),
          .Clang = setting("R600_CLOVER_CLANG"),
          .Streams = setting("R600_CLOVER_STREAMS"),
          .Profile = setting("R600_CLOVER_PROFILE"),
          .Log = isOn("R600_CLOVER_LOG"),
          .Verify = isOn("R600_CLOVER_VERIFY")};
}

HostVectors Settings::readHostVectors() {
  return HostVectors(
      choice("R600_CLOVER_VECTORS", {"avx512", "avx2", "baseline"}));
}

Options Settings::readCardOptions() {
  Options O;
  bool ChecksCodeAlone = setting("R600_CLOVER_CHECK") == "code";
  O.Probe = !ChecksCodeAlone && number("R600_CLOVER_CHECK", 1U);
  O.Check = O.Probe || ChecksCodeAlone;
  O.Seed = number("R600_CLOVER_SEED", UINT32_MAX);
  O.Approximations =
      Rounding(choice("R600_CLOVER_ROUNDING", {"nearest", "down", "up"}));
  O.Otherwise = readOtherwise();
  // A wrong value is to be reported now, and not by a launch.
  readHostVectors();
  O.TimeLimit = decltype(O.TimeLimit)(number("R600_CLOVER_TIMEOUT", 1e6));
  O.Threads = number("R600_CLOVER_THREADS", 256U);

  std::string Path(setting("R600_CLOVER_COUNTERS"));
  if (Path.empty())
    return O;
  if (!std::ofstream(Path, std::ios::app))
    throw std::invalid_argument("R600_CLOVER_COUNTERS: cannot write " + Path);
  O.OnLaunch = [Path](const Statistics &S) {
    std::ofstream File(Path, std::ios::app);
    File << "bundles " << S.Bundles << "\nestimated_ns "
         << uint64_t(S.Time.Nanoseconds) << '\n';
    for (const auto &[Name, Count] : S.Opcodes)
      File << Name << ' ' << Count << '\n';
  };
  return O;
}

} // namespace r600::card
