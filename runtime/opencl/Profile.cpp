// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Appends a line of JSON for each launch and transfer to a file of the folder,
/// and keeps each binary beside it.

#include "opencl/Profile.h"
#include "card/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"
#include <fstream>
#include <unistd.h>

namespace r600::opencl {

namespace json = llvm::json;

static const std::string &folder() {
  static const std::string Path(card::Settings::read().Profile);
  return Path;
}

static void record(const pipe::Driver &D, json::Object Fields) {
  Fields["chip"] = D.info().Chip->Name;
  Fields["process"] = getpid();
  std::string Line;
  llvm::raw_string_ostream(Line) << json::Value(std::move(Fields)) << '\n';
  // One write, as other processes may append too.
  std::error_code Failure;
  llvm::raw_fd_ostream File(folder() + "/commands", Failure,
                            llvm::sys::fs::OF_Append);
  if (!Failure) {
    File.SetUnbuffered();
    File << Line;
  }
  File.clear_error();
}

void profileTransfers(pipe::Driver &D, pipe::Batch &Work) {
  if (folder().empty() || !D.info().IsSimulated)
    return;
  Work.OnTransfer = [&D](pipe::Place To, const pipe::Place *From,
                         size_t Bytes) {
    auto IsOnCard = [](pipe::Place P) {
      return P.Space == pipe::Place::InPool;
    };
    bool StaysOnCard = IsOnCard(To) && (!From || IsOnCard(*From));
    json::Object Fields{{"bytes", Bytes},
                        {"name", !From          ? "fill"
                                 : StaysOnCard  ? "copy"
                                 : IsOnCard(To) ? "to the card"
                                                : "to the host"}};
    if (StaysOnCard)
      Fields["ns"] = double(Bytes) * (From ? 2 : 1) /
                     D.info().Chip->Typical.GigabytesPerSecond;
    record(D, std::move(Fields));
  };
}

void profileLaunch(pipe::Driver &D, const LoadedProgram &Program,
                   const llvm::clover::KernelDescriptor &K) {
  if (folder().empty() || !D.info().IsSimulated)
    return;
  std::string Binary = llvm::utohexstr(llvm::xxh3_64bits(Program.Binary));
  if (std::string Path = folder() + "/" + Binary; !llvm::sys::fs::exists(Path))
    std::ofstream(Path) << Program.Binary;

  D.winsys().cardOptions()->OnProfile =
      [&D, &K, Binary](const card::Statistics &S, const timing::Costs &C) {
        json::Array Addresses, Cycles;
        for (auto [Address, Count] : C.Cycles) {
          Addresses.push_back(K.Symbol.CodeOffset + Address);
          Cycles.push_back(uint64_t(Count));
        }
        const timing::Estimate &T = S.Time;
        record(D, json::Object{{"name", json::isUTF8(K.Symbol.Name)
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
      };
}

} // namespace r600::opencl
