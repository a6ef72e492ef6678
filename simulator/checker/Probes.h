// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Finds the mistakes of a kernel's author. A checked kernel says what its
/// source does through probes, whose form docs/architecture.md gives.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_PROBES_H
#define R600_CLOVER_SIMULATOR_CHECKER_PROBES_H

#include "simulator/checker/Group.h"
#include <deque>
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
  void meet() { Items.meet(); }
  void endGroup() { Items.end(); }
  /// Throws the launch's first mistake, if it made any.
  void finish() { Mistakes.finish(); }
  void run(const Op *O, const Wave &W, LaneMask Lanes);

private:
  using Kind = llvm::clover::ProbeKind;
  using Record = ProbeRecord;
  using enum ProbeRecord::Space;
  /// The bytes of one load or store.
  using Vector = std::array<uint8_t, llvm::clover::MaxProbeBytes>;

  struct Object {
    const Record *Declared = nullptr;
    uint32_t Start = 0, Bytes = 0;
    bool IsLocalArgument = false, IsReadable = true, IsWritable = true;
    /// Of a private array: a bit for each byte that has no value, in a byte for
    /// each dword of each work-item.
    std::vector<uint8_t> Unset;
    uint32_t DwordsPerItem = 0;
  };
  /// One lane's probe of an access.
  struct Event {
    const Record &R;
    const Wave &W;
    unsigned Lane;
    uint32_t Offset, Details;

    uint8_t object() const { return Details >> 24; }
    Use use() const;
  };
  /// The lanes of a wavefront that reach one probe, with its x and y for each.
  struct Events {
    const Record &R;
    const Wave &W;
    LaneMask Lanes;
    std::span<const uint32_t> X, Y;

    void forEach(auto Visit) const {
      forEachLane(Lanes, [&](unsigned Lane) {
        Visit(Event{R, W, Lane, X[Lane], Y[Lane]});
      });
    }
  };
  struct Lane {
    /// What the next store writes, and a one for each bit of it with no value.
    Vector Data = {}, Shadow = {};
    /// Which bytes of the block that it last read have no value.
    std::vector<bool> Block;
    /// Its last read of bytes with no value.
    const Record *UnsetRead = nullptr;
    uint32_t UnsetOffset = 0;
    uint8_t UnsetObject = 0;
  };

  const Record &findRecord(const Wave &W, const Site &S, uint32_t Address);
  Lane &stateOf(const Event &E) {
    return Lanes[(size_t(E.W.IndexInGroup) * NumLanes) + E.Lane];
  }
  void declare(const Event &E);
  void dispatch(const Op *O, const Events &All);

  // In ProbeAccesses.cpp.
  std::string describeBytes(uint32_t Bytes, uint32_t Offset, uint8_t Object,
                            const Record &By) const;
  void report(const char *Rule, const Event &E, auto Why);
  void reportUnset(const Event &E, const char *Action);
  void reportRace(const Event &E, History::Conflict C, const Clock &Time);
  bool checkPlace(const Event &E);
  uint8_t findUnset(Record::Space In, uint32_t Address) const;
  uint32_t updateUnset(const Event &E, uint32_t Done, uint32_t Count,
                       uint32_t Old, uint32_t Given);
  uint32_t access(const Event &E);
  void runAccesses(const Op *O, const Events &All);

  const Launch &L;
  /// Whether the user has asked to pass over the kernel.
  bool IsExempt;
  Reports Mistakes{L};
  Group Items{L, Mistakes};
  /// By their number, less 1, and by their address.
  std::deque<Record> Records;
  std::unordered_map<uint32_t, const Record *> RecordAt;
  std::array<Object, 256> Objects;
  History LocalMemory, GlobalMemory;
  std::vector<Lane> Lanes;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_PROBES_H
