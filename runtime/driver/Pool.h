// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Kernels reach global memory through one buffer object, so all resources
/// share it. It has about the size that they need, since other programs share
/// the card. To grow, shrink or close its gaps, it is packed into a new one.

#ifndef R600_CLOVER_RUNTIME_DRIVER_POOL_H
#define R600_CLOVER_RUNTIME_DRIVER_POOL_H

#include "pipe/Place.h"
#include "winsys/Winsys.h"
#include <functional>
#include <map>
#include <mutex>

namespace r600::driver {

using winsys::BufferObject, winsys::Domain, winsys::Winsys;
using SharedBuffer = std::shared_ptr<const BufferObject>;
class Pool;

struct Location {
  SharedBuffer Buffer;
  size_t Offset = 0;
};

/// Part of the pool, or a buffer object of its own for staging.
struct Resource final : pipe::Resource {
  /// Only counts against the pool's limit. It gets a place at its first use.
  Resource(Pool &Owner, size_t Size);
  explicit Resource(std::unique_ptr<BufferObject> Staging);
  ~Resource() override;

  Pool *Owner = nullptr;
  /// In the pool this has only the offset, which is 0 while it has no place.
  Location Where;
};

class Pool {
public:
  struct Move {
    size_t To, From, Bytes;
  };
  /// Returns when it has copied all of them.
  using Mover =
      std::function<void(SharedBuffer To, SharedBuffer From, std::span<Move>)>;
  enum Placement : uint8_t { HadPlace, GotPlace, NoRoom };

  explicit Pool(Winsys &W) : Device(W) {}

  size_t freeBytes() const;
  Placement place(Resource &R);
  /// Returns the start of the pool for none. The buffer may be null then.
  Location locate(const Resource *R) const;
  bool isMostlyUnused() const;
  /// Makes the pool anew, with room for \p Newcomer unless that is null. After
  /// a failure it is as before.
  void repack(const Resource *Newcomer, const Mover &Copy);

private:
  friend Resource;

  SharedBuffer makeStorage(size_t Needed) const;

  Winsys &Device;
  /// Guards all below, and the offsets of the resources.
  mutable std::mutex Lock;
  SharedBuffer Storage;
  /// For all resources, placed or not.
  size_t Promised = 0;
  std::map<size_t, Resource *> Placed;
  /// The search for a gap goes on from this offset.
  size_t Rover = 0;
};

} // namespace r600::driver

#endif // R600_CLOVER_RUNTIME_DRIVER_POOL_H
