// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The bytes of a buffer or an image. The host and each device may have a copy,
/// and a range moves only when a command needs it where it is not. A mapping is
/// part of the host's copy, so only a map or a migration may write to that.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_STORE_H
#define R600_CLOVER_RUNTIME_OBJECTS_STORE_H

#include "objects/Context.h"
#include <map>

namespace r600::opencl {

class Store : public std::enable_shared_from_this<Store> {
public:
  enum Access : uint8_t { Read, Modify, Replace };

  Store(Context &Owner, size_t Bytes);

  /// Makes the copy of \p D if there is none. Under the lock, once it is
  /// shared.
  pipe::Resource &copyOn(Device &D);
  /// Puts the host's copy where \p D reaches it with no staging.
  void pinHostCopy(Device &D);
  /// The application's memory is the host's copy, and holds the contents.
  void useHostMemory(uint8_t *Data);
  /// For an image: that memory has the pitches of \p Host, not of \p Card.
  void setHostLayout(pipe::Place Host, pipe::Place Card, pipe::Extent Size);
  /// Returns where to write the first contents.
  uint8_t *initialize();
  /// Returns the host's copy, which from now on stays where it is.
  uint8_t *expose();

  /// Each of these has \p R bring a range to a place, and returns the copy
  /// that is there.
  pipe::Resource &claimOnDevice(Runner &R, size_t Begin, size_t End,
                                Access How);
  pipe::Resource &claimForTransfer(Runner &R, size_t Begin, size_t End,
                                   Access How);
  void claimOnHost(Runner &R, size_t Begin, size_t End, Access How);

  /// Takes back a claim whose commands never ran.
  void restore(size_t Begin, size_t End, uint32_t Holders);
  /// Frees a host copy that only served to hold the first contents.
  void trim();

private:
  static constexpr uint32_t OnHost = 1U << MaxDevices;

  struct Free {
    void operator()(uint8_t *Data) const { std::free(Data); }
  };
  struct Layout {
    pipe::Place Host, Card;
    pipe::Extent Size;
  };

  uint8_t *host();
  void transfer(pipe::Context &Work, Device &D, size_t Begin, size_t End,
                bool ToHost);
  void relay(Runner &R, Device &From, size_t Begin, size_t End);
  /// Brings a range from one of the holders \p From to the host, or to the card
  /// of \p R.
  void fetch(Runner &R, uint32_t From, uint32_t To, size_t Begin, size_t End);
  void claim(Runner &R, uint32_t Where, size_t Begin, size_t End, Access How);
  void setHolders(size_t Begin, size_t End, uint32_t Now);

  const Ref<Context> Owner;
  const size_t Bytes;
  /// Guards all below.
  std::mutex Lock;
  std::map<const Device *, std::unique_ptr<pipe::Resource>> Copies;
  uint8_t *Host = nullptr;
  std::unique_ptr<uint8_t, Free> OwnHost;
  std::unique_ptr<pipe::Resource> Pinned;
  Device *PinnedOn = nullptr;
  bool IsExposed = false;
  std::optional<Layout> HostLayout;
  /// From each offset to the next: a bit for each device that has the bytes,
  /// and OnHost. Where there is none, they are undefined.
  std::map<size_t, uint32_t> Holders;
  size_t BytesOnlyOnHost = 0;
};

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_STORE_H
