// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Finds the mistakes of a kernel's author. A checked kernel says what its
/// source does through probes, whose form docs/checking.md gives.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_PROBES_H
#define R600_CLOVER_SIMULATOR_CHECKER_PROBES_H

#include "AMDGPUClover/Format/Probes.h"
#include "simulator/card/Launch.h"
#include <memory>
#include <span>
#include <unordered_map>

namespace r600::card {

inline bool isProbe(const isa::FetchInst &F) {
  return F.Op == isa::FetchOp::LD && F.Resource == llvm::clover::ProbeResource;
}

/// Follows one launch, whose groups run one after the other.
class Probes {
public:
  explicit Probes(const Launch &L);

  void startGroup();
  /// All wavefronts have ended or reached a barrier.
  void meet(std::span<const Wave *const> Waves) const;
  void run(const Op *O, const Wave &W, LaneMask Lanes);

private:
  using Kind = llvm::clover::ProbeKind;
  using enum llvm::clover::ProbeKind;
  /// As LLVM numbers them.
  enum Space : uint8_t { Global = 1, Local = 3, Constant = 4, Private = 5 };

  struct Record {
    Kind Does;
    Space In;
    uint32_t Bytes;
    /// An object's name, or a file and a line.
    std::string Text;
  };
  struct Object {
    const Record *Declared = nullptr;
    uint32_t Start = 0, Bytes = 0;
    bool IsLocalArgument = false;
    /// Of a private array: as in Dword, for each dword of each work-item.
    std::vector<uint8_t> Unset;
  };
  struct Access {
    const Record *By = nullptr;
    uint64_t Item = 0;
    /// How many barriers for its memory the item had passed.
    uint32_t Epoch = 0;
    uint8_t Bytes = 0, Hash = 0;
  };
  /// The last write of a dword, and two reads of different work-items.
  struct Dword {
    Access Written;
    std::array<Access, 2> Seen;
    /// A bit for each byte that has no value.
    uint8_t Unset = 0xF;
  };
  struct Passed {
    const Record *Last = nullptr;
    uint32_t All = 0, Local = 0, Global = 0;
  };
  /// One lane's probe.
  struct Event {
    const Record &R;
    const Wave &W;
    unsigned Lane;
    uint32_t Offset, Details;

    uint8_t object() const { return Details >> 24; }
    uint8_t hash() const { return Details >> 16; }
  };

  const Record &findRecord(const Site &S, const Wave &W, uint32_t Address);
  uint64_t itemOf(const Wave &W, unsigned Lane) const;
  std::string describeItem(uint64_t Item) const;
  std::string describePlace(const Event &E) const;
  [[noreturn]] void report(const char *Rule, const Record &At, uint64_t Item,
                           const std::string &What) const;

  void declare(const Event &E);
  void arrive(const Record &R, const Wave &W, LaneMask Lanes, uint32_t Flags);
  void checkIndex(const Event &E) const;
  Dword &dwordAt(Space In, uint32_t Address);
  void order(const Event &E, Dword &D, Access Now) const;
  bool isUnsetInPool(uint32_t Address) const;
  uint32_t access(const Event &E);

  const Launch &L;
  std::unordered_map<uint32_t, Record> Records;
  std::array<Object, 256> Objects;
  std::vector<Dword> LocalDwords;
  static constexpr uint32_t PageDwords = 1024;
  std::vector<std::unique_ptr<std::array<Dword, PageDwords>>> Pages;
  /// By wavefront.
  std::vector<Passed> Barriers;
  /// By lane: which bytes of the block that it last read have no value.
  std::vector<std::vector<bool>> Blocks;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_PROBES_H
