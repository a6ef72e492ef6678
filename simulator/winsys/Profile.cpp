// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Appends a line of JSON for each launch and transfer to a file of the folder,
/// and keeps each binary beside it.

#include "simulator/winsys/Profile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"
#include <fstream>
#include <unistd.h>

namespace r600::card {

namespace json = llvm::json;

void Profile::record(json::Object Fields) const {
  Fields["chip"] = Chip.Name;
  Fields["process"] = getpid();
  std::string Line;
  llvm::raw_string_ostream(Line) << json::Value(std::move(Fields)) << '\n';
  // One write, as other processes may append too.
  std::error_code Failure;
  llvm::raw_fd_ostream File(Folder + "/commands", Failure,
                            llvm::sys::fs::OF_Append);
  if (!Failure) {
    File.SetUnbuffered();
    File << Line;
  }
  File.clear_error();
}

void Profile::add(const winsys::TransferLabel &Transfer) const {
  using enum winsys::TransferLabel::KindType;
  static constexpr const char *Names[] = {"to the card", "to the host", "copy",
                                          "fill"};
  auto [Kind, Bytes] = Transfer;
  json::Object Fields{{"bytes", Bytes}, {"name", Names[Kind]}};
  if (Kind == Copy || Kind == Fill)
    Fields["ns"] = double(Bytes) * (Kind == Copy ? 2 : 1) /
                   Chip.Typical.GigabytesPerSecond;
  record(std::move(Fields));
}

void Profile::add(const winsys::DispatchLabel &Launch, const Statistics &S,
                  const timing::Costs &C) const {
  std::string Binary =
      llvm::utohexstr(llvm::xxh3_64bits(llvm::StringRef(Launch.Binary)));
  if (std::string Path = Folder + "/" + Binary; !llvm::sys::fs::exists(Path))
    std::ofstream(Path) << Launch.Binary;

  const llvm::clover::KernelDescriptor &K = *Launch.Kernel;
  json::Array Addresses, Cycles;
  for (auto [Address, Count] : C.Cycles) {
    Addresses.push_back(K.Symbol.CodeOffset + Address);
    Cycles.push_back(uint64_t(Count));
  }
  const timing::Estimate &T = S.Time;
  record(json::Object{{"name", json::isUTF8(K.Symbol.Name)
                                   ? K.Symbol.Name
                                   : json::fixUTF8(K.Symbol.Name)},
                      {"binary", Binary},
                      {"ns", T.Nanoseconds},
                      {"bound", T.Bound},
                      {"wavefronts", T.Resident.Wavefronts},
                      {"limit", T.Resident.Limit},
                      {"stalled", T.LdsStalled},
                      {"moved", C.MovedBytes},
                      {"wanted", C.WantedBytes},
                      {"l1", T.L1Hits},
                      {"l2", T.L2Hits},
                      {"addresses", std::move(Addresses)},
                      {"cycles", std::move(Cycles)}});
}

} // namespace r600::card
