// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The checking mode: finds accesses that hardware lets pass in silence.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_ACCESSCHECKER_H
#define R600_CLOVER_SIMULATOR_CHECKER_ACCESSCHECKER_H

#include "simulator/ops/Wave.h"
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace r600::card {

/// Watches one work-group at a time.
class AccessChecker {
public:
  /// If \p Buffers is not empty, they are all that may be touched of \p Pool.
  AccessChecker(std::span<const uint8_t> Pool,
                std::span<const std::span<const uint8_t>> Buffers)
      : Pool(Pool), Buffers(Buffers) {}

  /// \p Data is null for an access outside its surface.
  void read(const Site &S, const uint8_t *Data, unsigned Bytes,
            bool IsCached = false);
  void write(const Site &S, const uint8_t *Data, unsigned Bytes, unsigned Wave);
  void waitForWrites(unsigned Wave);
  void startGroup();

private:
  struct Write {
    uint32_t Address;
    unsigned Wave;
    isa::CfOp Path;
  };

  void checkBounds(const Site &S, const uint8_t *Data, unsigned Bytes,
                   const char *Verb) const;

  std::span<const uint8_t> Pool;
  std::span<const std::span<const uint8_t>> Buffers;
  /// The last write to each byte, before and after it has been waited for.
  std::unordered_map<const uint8_t *, Write> Unfinished, Finished;
  /// The lines that the fetch caches may hold.
  std::unordered_set<uintptr_t> CachedLines;
  /// For each wavefront, the bytes that its next WAIT_ACK covers.
  std::unordered_map<unsigned, std::vector<const uint8_t *>> Acknowledged;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_ACCESSCHECKER_H
