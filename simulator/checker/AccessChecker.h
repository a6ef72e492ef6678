// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The checking mode: finds accesses that hardware lets pass in silence.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_ACCESSCHECKER_H
#define R600_CLOVER_SIMULATOR_CHECKER_ACCESSCHECKER_H

#include "simulator/card/Launch.h"
#include <unordered_map>
#include <unordered_set>

namespace r600::card {

/// Watches one work-group at a time.
class AccessChecker {
public:
  explicit AccessChecker(const Launch &L) : L(L) {}

  /// The instruction and the work-item behind an access.
  struct Author {
    const Site &S;
    const Wave &W;
    unsigned Lane;
  };
  /// \p Data is null for an access outside its surface.
  void read(Author By, const uint8_t *Data, unsigned Bytes, bool IsCached);
  void write(Author By, const uint8_t *Data, unsigned Bytes);
  void waitForWrites(unsigned Wave);
  void startGroup();

private:
  struct Write {
    uint32_t Address;
    unsigned Wave;
    isa::CfOp Path;
  };

  void checkBounds(Author By, const uint8_t *Data, unsigned Bytes,
                   const char *Verb) const;

  const Launch &L;
  /// The last write to each byte, before and after it has been waited for.
  std::unordered_map<const uint8_t *, Write> Unfinished, Finished;
  /// The lines that the fetch caches may hold.
  std::unordered_set<uintptr_t> CachedLines;
  /// For each wavefront, the bytes that its next WAIT_ACK covers.
  std::unordered_map<unsigned, std::vector<const uint8_t *>> Acknowledged;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_ACCESSCHECKER_H
