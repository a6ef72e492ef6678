// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Serves the ioctls that compute needs.

#include "vgpu/RadeonDevice.h"
#include "card/Submission.h"
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

namespace r600::vgpu {

constexpr uint64_t VideoBytes = 1 << 30;
constexpr uint64_t GartBytes = 1 << 30;
/// A buffer's address on the card is also its offset in the file.
constexpr uint64_t FileBytes = 16ULL << 30;

static void require(bool Condition, int Otherwise) {
  if (!Condition)
    throw std::system_error(Otherwise, std::generic_category());
}

template <typename T> static T *fromUser(uint64_t Pointer) {
  require(Pointer != 0, EFAULT);
  return reinterpret_cast<T *>(Pointer); // NOLINT(performance-no-int-to-ptr)
}

RadeonDevice::RadeonDevice(const isa::Chip &C)
    : Card(C, card::Options::fromEnvironment()),
      File(memfd_create("clover-vgpu", MFD_CLOEXEC)) {
  bool IsSized = File >= 0 && ftruncate(File, FileBytes) == 0;
  void *Data = IsSized ? mmap(nullptr, FileBytes, PROT_READ | PROT_WRITE,
                              MAP_SHARED, File, 0)
                       : MAP_FAILED;
  require(Data != MAP_FAILED, errno);
  Mapping = static_cast<uint8_t *>(Data);
}

int RadeonDevice::open(int Flags) const {
  return fcntl(File, Flags & O_CLOEXEC ? F_DUPFD_CLOEXEC : F_DUPFD, 0);
}

bool RadeonDevice::owns(int Fd) const {
  struct stat Ours, Theirs;
  return fstat(File, &Ours) == 0 && fstat(Fd, &Theirs) == 0 &&
         Ours.st_dev == Theirs.st_dev && Ours.st_ino == Theirs.st_ino;
}

RadeonDevice::Buffer &RadeonDevice::find(uint32_t Handle) {
  auto Found = Buffers.find(Handle);
  require(Found != Buffers.end(), ENOENT);
  return Found->second;
}

void RadeonDevice::answer(const drm_radeon_info &Query) const {
  const isa::Chip &C = Card.chip();
  const std::pair<uint32_t, uint32_t> Answers[] = {
      {RADEON_INFO_DEVICE_ID, C.PciIds.front()},
      {RADEON_INFO_ACCEL_WORKING, 1},
      {RADEON_INFO_ACCEL_WORKING2, 1},
      // Four channels, eight banks, and an interleave of 256 bytes.
      {RADEON_INFO_TILING_CONFIG, 0x12},
      {RADEON_INFO_NUM_TILE_PIPES, 4},
      {RADEON_INFO_NUM_BACKENDS, 4},
      {RADEON_INFO_BACKEND_MAP, 0},
      {RADEON_INFO_MAX_PIPES, C.waveSize() / 16},
      {RADEON_INFO_MAX_SE, C.engines()},
      {RADEON_INFO_MAX_SH_PER_SE, 1},
      {RADEON_INFO_ACTIVE_CU_COUNT, card::Options().threads()},
      {RADEON_INFO_MAX_SCLK, 800000},
      {RADEON_INFO_CLOCK_CRYSTAL_FREQ, 27000},
      {RADEON_INFO_RING_WORKING, 0}, // Asked of the video engines.
      {RADEON_INFO_GPU_RESET_COUNTER, 0}};
  if (Query.request == RADEON_INFO_TIMESTAMP) {
    auto Now = std::chrono::steady_clock::now().time_since_epoch();
    *fromUser<uint64_t>(Query.value) =
        duration_cast<std::chrono::microseconds>(Now).count() * 27;
    return;
  }
  // What is not here includes virtual memory.
  const auto *Found = std::ranges::find(Answers, Query.request,
                                        &std::pair<uint32_t, uint32_t>::first);
  require(Found != std::end(Answers), EINVAL);
  *fromUser<uint32_t>(Query.value) = Found->second;
}

void RadeonDevice::create(drm_radeon_gem_create &Request) {
  require(Request.size != 0, EINVAL);
  require(Request.size <= GartBytes, ENOMEM);
  size_t Size = alignUp(Request.size, card::Memory::PageBytes);
  uint64_t Address = Card.memory().findRoom(Size);
  require(Address + Size <= FileBytes, ENOMEM);
  std::span Bytes(Mapping + Address, Size);
  Request.handle = ++LastHandle;
  Buffers[Request.handle] = {Card.memory().attach(Bytes), Bytes,
                             Request.initial_domain};
}

void RadeonDevice::destroy(uint32_t Handle) {
  const Buffer &B = find(Handle);
  Card.memory().detach(B.Address);
  madvise(B.Bytes.data(), B.Bytes.size(), MADV_REMOVE);
  Buffers.erase(Handle);
}

void RadeonDevice::submit(const drm_radeon_cs &Request) {
  std::map<uint32_t, std::span<const uint32_t>> Chunks;
  for (uint64_t Pointer :
       std::span(fromUser<uint64_t>(Request.chunks), Request.num_chunks)) {
    const auto &Chunk = *fromUser<drm_radeon_cs_chunk>(Pointer);
    if (Chunk.length_dw != 0)
      Chunks[Chunk.chunk_id] = {fromUser<uint32_t>(Chunk.chunk_data),
                                Chunk.length_dw};
  }
  std::vector<card::Relocation> Relocations;
  std::vector<std::span<uint8_t>> Contents;
  std::span<const uint32_t> List = Chunks[RADEON_CHUNK_ID_RELOCS];
  for (size_t I = 0; I < List.size(); I += sizeof(drm_radeon_cs_reloc) / 4) {
    const Buffer &B = find(List[I]);
    Relocations.push_back({B.Address, B.Bytes.size()});
    Contents.push_back(B.Bytes);
  }

  std::span<const uint32_t> Flags = Chunks[RADEON_CHUNK_ID_FLAGS];
  std::span<const uint32_t> Commands = Chunks[RADEON_CHUNK_ID_IB];
  require(!Commands.empty(), EINVAL);
  if (Flags.size() > 1 && Flags[1] == RADEON_CS_RING_DMA)
    return runDmaRing(Commands, Contents);
  if (Flags.empty() ||
      (Flags[0] & ~RADEON_CS_END_OF_FRAME) != RADEON_CS_KEEP_TILING_FLAGS ||
      (Flags.size() > 1 && Flags[1] > RADEON_CS_RING_COMPUTE))
    throw Fault(
        "submission",
        "a stream must keep its tiling flags, and use no virtual memory");
  std::vector<uint32_t> Stream(Commands.begin(), Commands.end());
  card::checkAndRelocate(Stream, Relocations, Card.chip());
  Card.execute(Stream);
}

static void describeDriver(drm_version &Version) {
  auto Fill = [](char *Buffer, __kernel_size_t &Length, std::string_view Text) {
    if (Buffer)
      Text.copy(Buffer, Length);
    Length = Text.size();
  };
  Version.version_major = 2;
  Version.version_minor = 50;
  Version.version_patchlevel = 0;
  Fill(Version.name, Version.name_len, "radeon");
  Fill(Version.date, Version.date_len, "0");
  Fill(Version.desc, Version.desc_len, "r600-clover software card");
}

void RadeonDevice::serveCore(unsigned Number, void *Arguments) {
  switch (Number) {
  case _IOC_NR(DRM_IOCTL_VERSION):
    return describeDriver(*static_cast<drm_version *>(Arguments));
  case _IOC_NR(DRM_IOCTL_GET_CAP):
    static_cast<drm_get_cap *>(Arguments)->value = 0;
    return;
  case _IOC_NR(DRM_IOCTL_GEM_CLOSE):
    return destroy(static_cast<drm_gem_close *>(Arguments)->handle);
  default:
    require(false, EINVAL);
  }
}

void RadeonDevice::serveRadeon(unsigned Command, void *Arguments) {
  auto As = [&]<typename T>(T) -> T & { return *static_cast<T *>(Arguments); };
  switch (Command) {
  case DRM_RADEON_INFO:
    return answer(As(drm_radeon_info()));
  case DRM_RADEON_GEM_INFO:
    As(drm_radeon_gem_info()) = {GartBytes, VideoBytes, VideoBytes};
    return;
  case DRM_RADEON_GEM_CREATE:
    return create(As(drm_radeon_gem_create()));
  case DRM_RADEON_GEM_MMAP:
    As(drm_radeon_gem_mmap()).addr_ptr = find(As(uint32_t())).Address;
    return;
  case DRM_RADEON_CS:
    return submit(As(drm_radeon_cs()));
  // A submission returns once it has run, so no buffer is ever busy.
  case DRM_RADEON_GEM_SET_DOMAIN:
  case DRM_RADEON_GEM_WAIT_IDLE:
    find(As(uint32_t()));
    return;
  case DRM_RADEON_GEM_BUSY:
    As(drm_radeon_gem_busy()).domain = find(As(uint32_t())).Domain;
    return;
  case DRM_RADEON_GEM_OP:
    As(drm_radeon_gem_op()).value = find(As(uint32_t())).Domain;
    return;
  default:
    require(false, EINVAL);
  }
}

int RadeonDevice::ioctl(unsigned long Request, void *Arguments) {
  std::lock_guard Guard(Lock);
  try {
    require(Arguments, EFAULT);
    unsigned Number = _IOC_NR(Request);
    if (Number >= DRM_COMMAND_BASE && Number < DRM_COMMAND_END)
      serveRadeon(Number - DRM_COMMAND_BASE, Arguments);
    else
      serveCore(Number, Arguments);
    return 0;
  } catch (const std::system_error &E) {
    return E.code().value();
  } catch (const std::exception &E) {
    std::fprintf(stderr, "clover-vgpu: %s\n", E.what());
    return EINVAL;
  }
}

} // namespace r600::vgpu
