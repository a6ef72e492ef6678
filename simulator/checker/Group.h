// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Follows what the work-items of a group must do together: barriers,
/// asynchronous copies and the waits for them.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_GROUP_H
#define R600_CLOVER_SIMULATOR_CHECKER_GROUP_H

#include "simulator/checker/History.h"
#include "simulator/checker/Reports.h"

namespace r600::card {

/// The groups of a launch pass through it one after the other.
class Group {
public:
  Group(const Launch &L, Reports &Mistakes) : L(L), Mistakes(Mistakes) {}

  void start();
  /// All wavefronts have ended or reached a barrier.
  void meet();
  void end();

  /// \p X is the probe's x, and \p Y its y, for each lane. Returns the event of
  /// a copy that starts.
  uint32_t run(const ProbeRecord &R, const Wave &W, LaneMask Lanes,
               std::span<const uint32_t> X, std::span<const uint32_t> Y);

  Clock clockOf(const Wave &W, bool IsGlobal) const {
    const Position &P = Positions[W.IndexInGroup];
    uint32_t First = FirstIntervals.back();
    return {First, First + (IsGlobal ? P.GlobalBarriers : P.LocalBarriers),
            CopyIsPending, IsGlobal};
  }
  /// What a wavefront does now. The caller adds the item and the bytes.
  Access makeAccess(const ProbeRecord &R, const Wave &W,
                    const Clock &Time) const {
    const Position &P = Positions[W.IndexInGroup];
    return {P.IsCopying ? Time.FirstOfGroup + P.Copies - 1 : Time.Interval,
            R.Site, P.IsCopying};
  }
  std::string describeItem(const Wave &W, unsigned Lane) const;
  std::string describeAuthor(Access A) const;
  /// Once its work-items have parted, barriers say nothing of their order.
  bool hasDiverged() const { return Diverged; }

private:
  /// A call that all work-items must make alike.
  struct Step {
    const ProbeRecord *At;
    uint64_t Arguments;
    /// The first to make it.
    unsigned Item;
  };
  struct Position {
    size_t Steps = 0;
    uint32_t LocalBarriers = 0, GlobalBarriers = 0, Copies = 0;
    bool IsCopying = false;
  };
  struct Copy {
    const ProbeRecord *At;
    uint32_t Index, Event;
  };

  void diverge(const Step &S, unsigned OtherItem, bool Reaches);
  void take(const Step &S, Position &P, unsigned Item);
  uint32_t startCopy(const ProbeRecord &R, Position &P, uint32_t Event);
  void wait(const ProbeRecord &R, uint32_t Event);

  const Launch &L;
  Reports &Mistakes;
  /// The first interval of each group so far.
  std::vector<uint32_t> FirstIntervals;
  /// Since the wavefronts last met.
  std::vector<Step> Steps;
  /// By wavefront.
  std::vector<Position> Positions;
  std::vector<Copy> PendingCopies;
  std::vector<bool> CopyIsPending;
  bool Diverged = false;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_GROUP_H
