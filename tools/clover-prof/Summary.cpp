// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Adds up the launches of each kernel.

#include "Profile.h"
#include "SourceLines.h"
#include "Tool.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace r600::tools {

using Launches = std::vector<const ProfiledCommand *>;

static double sum(const Launches &All, double ProfiledCommand::*Field) {
  return sum_of(map_range(All, std::mem_fn(Field)), 0.0);
}

static double sumTime(const Launches &All) {
  return sum(All, &ProfiledCommand::Nanoseconds);
}

/// The longer launches count for more.
static double average(const Launches &All, double ProfiledCommand::*Field) {
  double Sum = 0;
  for (const ProfiledCommand *C : All)
    Sum += C->*Field * C->Nanoseconds;
  return Sum / sumTime(All);
}

static void printLines(raw_ostream &OS, const Launches &All,
                       SourceLines &Source, unsigned Count) {
  std::map<uint64_t, double> ByAddress;
  for (const ProfiledCommand *C : All)
    for (auto [Address, Cycles] : C->Cycles)
      ByAddress[Address] += Cycles;
  std::map<std::string, double> ByLine;
  double Total = 0;
  for (auto [Address, Cycles] : ByAddress) {
    Total += Cycles;
    if (std::optional<SourceLines::Line> Line = Source.find(Address))
      ByLine[Line->place() + "  " + Line->Text] += Cycles;
  }
  if (ByLine.empty() && Count != 0)
    OS << "  compile it with -g to see its costliest lines\n";
  std::vector<std::pair<std::string, double>> Sorted(ByLine.begin(),
                                                     ByLine.end());
  sort(Sorted, [](auto &A, auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  for (const auto &[Text, Cycles] : ArrayRef(Sorted).take_front(Count))
    OS << formatv("  {0,5:P0}  {1}\n", Cycles / Total, StringRef(Text).rtrim());
}

static void printKernel(raw_ostream &OS, const Launches &All, double Whole) {
  const ProfiledCommand &Longest = **max_element(
      All, [](auto *A, auto *B) { return A->Nanoseconds < B->Nanoseconds; });
  double Moved = sum(All, &ProfiledCommand::MovedBytes);
  OS << formatv(
      "\n{0}: {1} launch{2}, an estimated {3:F1} us on {4} ({5:P0}), bound by "
      "{6}\n"
      "  occupancy       {7:F1} wavefronts a SIMD, limited by {8}\n"
      "  bank conflicts  {9:P0} of the time\n"
      "  coalescing      {10:P0} of each cache line is used\n"
      "  cache hits      {11:P0} in L1, {12:P0} in L2\n",
      printable(Longest.Name), All.size(), All.size() == 1 ? "" : "es",
      sumTime(All) / 1e3, Longest.Chip, sumTime(All) / Whole, Longest.Bound,
      average(All, &ProfiledCommand::Wavefronts), Longest.Limit,
      average(All, &ProfiledCommand::LdsStalled),
      Moved == 0 ? 1 : sum(All, &ProfiledCommand::WantedBytes) / Moved,
      average(All, &ProfiledCommand::L1Hits),
      average(All, &ProfiledCommand::L2Hits));
}

void printSummary(raw_ostream &OS, ArrayRef<ProfiledCommand> Commands,
                  unsigned Lines) {
  std::map<std::tuple<std::string, std::string, std::string>, Launches> Kernels;
  Launches Transfers;
  double Whole = 0, Bytes = 0;
  for (const ProfiledCommand &C : Commands) {
    (C.isLaunch() ? Kernels[{C.Name, C.Chip, C.Binary}] : Transfers)
        .push_back(&C);
    Whole += C.Nanoseconds;
    Bytes += double(C.Bytes);
  }
  OS << formatv(
      "An estimated {0:F1} us, of which {1:F1} us for {2} transfers of "
      "{3:F0} bytes in all\n",
      Whole / 1e3, sumTime(Transfers) / 1e3, Transfers.size(), Bytes);

  auto Sorted = to_vector(make_second_range(Kernels));
  sort(Sorted, [](auto &A, auto &B) {
    return std::pair(sumTime(B), A[0]) < std::pair(sumTime(A), B[0]);
  });
  std::map<std::string, SourceLines> Sources;
  for (const Launches &All : Sorted) {
    printKernel(OS, All, Whole);
    const std::string &Path = All[0]->Binary;
    if (!Sources.contains(Path))
      Sources.try_emplace(Path, orFail(readFile(Path), Path));
    printLines(OS, All, Sources.at(Path), Lines);
  }
}

} // namespace r600::tools
