// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Serves the ioctls that compute needs.

#include "simulator/vgpu/RadeonDevice.h"
#include "simulator/linux/Submission.h"
#include <fcntl.h>
#include <fstream>
#include <sys/stat.h>

namespace r600::vgpu {

template <typename T> static T *fromUser(uint64_t Pointer) {
  require(Pointer != 0, EFAULT);
  return reinterpret_cast<T *>(Pointer); // NOLINT(performance-no-int-to-ptr)
}

static uint64_t countVramBytes(const Settings &Machine, const isa::Chip &C) {
  return uint64_t(Machine.VramMebibytes ? Machine.VramMebibytes
                                        : C.Typical.VramMebibytes)
         << 20;
}

RadeonDevice::RadeonDevice(const Settings &Machine, unsigned Index)
    : Machine(Machine), Index(Index),
      Card(*Machine.Chips[Index], card::Options::fromSettings()),
      Work(std::chrono::milliseconds(Machine.LockupMilliseconds)),
      Memory(Card.memory(), countVramBytes(Machine, Card.chip())) {
  if (Machine.LockupMilliseconds != 0)
    Card.options().TimeLimit =
        std::chrono::milliseconds(Machine.LockupMilliseconds);
}

int RadeonDevice::open(int Flags) const {
  return fcntl(Memory.file(), Flags & O_CLOEXEC ? F_DUPFD_CLOEXEC : F_DUPFD, 0);
}

bool RadeonDevice::owns(int Fd) const {
  struct stat Ours, Theirs;
  return fstat(Memory.file(), &Ours) == 0 && fstat(Fd, &Theirs) == 0 &&
         Ours.st_dev == Theirs.st_dev && Ours.st_ino == Theirs.st_ino;
}

void RadeonDevice::answer(const drm_radeon_info &Query) {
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
      {RADEON_INFO_MAX_PIPES, card::countQuadPipes(C)},
      {RADEON_INFO_MAX_SE, C.engines()},
      {RADEON_INFO_MAX_SH_PER_SE, 1},
      // Linux counts the SIMDs of only one engine.
      {RADEON_INFO_ACTIVE_CU_COUNT, C.Typical.Simds / C.engines()},
      {RADEON_INFO_MAX_SCLK,
       C.has(isa::Chip::Apu) ? 0 : C.Typical.Megahertz * 1000},
      {RADEON_INFO_CLOCK_CRYSTAL_FREQ, card::TimerRate},
      {RADEON_INFO_RING_WORKING, 0}, // Asked of the video engines.
      {RADEON_INFO_GPU_RESET_COUNTER, Work.resets()}};
  if (Query.request == RADEON_INFO_TIMESTAMP) {
    *fromUser<uint64_t>(Query.value) = card::readTimer();
    return;
  }
  // What is not here includes virtual memory.
  const auto *Found = std::ranges::find(Answers, Query.request,
                                        &std::pair<uint32_t, uint32_t>::first);
  require(Found != std::end(Answers), EINVAL);
  *fromUser<uint32_t>(Query.value) = Found->second;
}

void RadeonDevice::requestMemory() {
  require(++MemoryRequests != Machine.NoMemoryAt, ENOMEM);
}

/// Checks a stream, and returns the job that runs it.
std::function<void()> RadeonDevice::prepare(Chunks &Parts,
                                            std::vector<Heap::Use> Uses) {
  std::span<const uint32_t> Flags = Parts[RADEON_CHUNK_ID_FLAGS];
  std::vector Stream(Parts[RADEON_CHUNK_ID_IB].begin(),
                     Parts[RADEON_CHUNK_ID_IB].end());
  require(!Stream.empty(), EINVAL);
  std::vector<card::Relocation> Relocations;
  std::vector<std::span<uint8_t>> Contents;
  for (const Heap::Use &U : Uses) {
    Relocations.push_back({U.Object->Address, U.Object->Bytes.size()});
    Contents.push_back(U.Object->Bytes);
  }
  if (Flags.size() > 1 && Flags[1] == RADEON_CS_RING_DMA)
    return [Stream, Contents, Keep = std::move(Uses)] {
      runDmaRing(Stream, Contents);
    };
  if (Flags.empty() ||
      (Flags[0] & ~RADEON_CS_END_OF_FRAME) != RADEON_CS_KEEP_TILING_FLAGS ||
      (Flags.size() > 1 && Flags[1] > RADEON_CS_RING_COMPUTE))
    throw Fault(
        "submission",
        "a stream must keep its tiling flags, and use no virtual memory");
  card::checkAndRelocate(Stream, Relocations, Card.chip());
  return [this, Stream, Keep = std::move(Uses)] { Card.execute(Stream); };
}

void RadeonDevice::log(std::span<const Heap::Use> Uses) const {
  std::string Line = format("card %u:", Index);
  for (const Heap::Use &U : Uses)
    Line += format(" %s=%zuK",
                   U.Object->Domain == RADEON_GEM_DOMAIN_VRAM ? "VRAM" : "GTT",
                   U.Object->Bytes.size() >> 10);
  std::ofstream(Machine.Log, std::ios::app) << Line + '\n';
}

void RadeonDevice::submit(const drm_radeon_cs &Request) {
  Chunks Parts;
  for (uint64_t Pointer :
       std::span(fromUser<uint64_t>(Request.chunks), Request.num_chunks)) {
    const auto &Chunk = *fromUser<drm_radeon_cs_chunk>(Pointer);
    if (Chunk.length_dw != 0)
      Parts[Chunk.chunk_id] = {fromUser<uint32_t>(Chunk.chunk_data),
                               Chunk.length_dw};
  }
  std::span<const uint32_t> List = Parts[RADEON_CHUNK_ID_RELOCS];
  std::vector<Heap::Use> Uses;
  for (const auto &Entry :
       std::span(reinterpret_cast<const drm_radeon_cs_reloc *>(List.data()),
                 List.size_bytes() / sizeof(drm_radeon_cs_reloc)))
    Uses.push_back({Memory.find(Entry.handle), Entry.write_domain
                                                   ? Entry.write_domain
                                                   : Entry.read_domains});
  requestMemory();
  Memory.validate(Uses);

  std::function<void()> Job = prepare(Parts, Uses);
  if (++Submissions == Machine.ResetAt)
    Job = [] { throw std::runtime_error("the card is reset, as was asked"); };
  if (!Machine.Log.empty())
    log(Uses);
  uint64_t Fence = Work.post(std::move(Job));
  for (const Heap::Use &U : Uses)
    U.Object->Fence = Fence;
}

void RadeonDevice::await(uint32_t Handle, std::unique_lock<std::mutex> &Guard) {
  uint64_t Fence = Memory.find(Handle)->Fence;
  Guard.unlock();
  // The caller is to try again, and will then find the buffer idle.
  require(Work.wait(Fence), EAGAIN);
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
    return Memory.close(static_cast<drm_gem_close *>(Arguments)->handle);
  default:
    require(false, EINVAL);
  }
}

void RadeonDevice::serveRadeon(unsigned Command, void *Arguments,
                               std::unique_lock<std::mutex> &Guard) {
  constexpr uint64_t BarBytes = 256 << 20;
  auto As = [&]<typename T>(T) -> T & { return *static_cast<T *>(Arguments); };
  switch (Command) {
  case DRM_RADEON_INFO:
    return answer(As(drm_radeon_info()));
  case DRM_RADEON_GEM_INFO:
    As(drm_radeon_gem_info()) = {Heap::GttBytes, Memory.VramBytes,
                                 std::min(Memory.VramBytes, BarBytes)};
    return;
  case DRM_RADEON_GEM_CREATE: {
    auto &Request = As(drm_radeon_gem_create());
    requestMemory();
    Request.handle = Memory.create(Request.size, Request.initial_domain);
    return;
  }
  case DRM_RADEON_GEM_MMAP:
    As(drm_radeon_gem_mmap()).addr_ptr = Memory.find(As(uint32_t()))->Address;
    return;
  case DRM_RADEON_CS:
    return submit(As(drm_radeon_cs()));
  case DRM_RADEON_GEM_SET_DOMAIN:
  case DRM_RADEON_GEM_WAIT_IDLE:
    return await(As(uint32_t()), Guard);
  case DRM_RADEON_GEM_BUSY: {
    const Buffer &B = *Memory.find(As(uint32_t()));
    As(drm_radeon_gem_busy()).domain = B.Domain;
    return require(Work.isSignalled(B.Fence), EBUSY);
  }
  case DRM_RADEON_GEM_OP:
    As(drm_radeon_gem_op()).value = Memory.find(As(uint32_t()))->InitialDomain;
    return;
  default:
    require(false, EINVAL);
  }
}

int RadeonDevice::ioctl(unsigned long Request, void *Arguments) {
  std::unique_lock Guard(Lock);
  try {
    require(++Calls != Machine.InterruptAt, EINTR);
    require(Arguments, EFAULT);
    unsigned Number = _IOC_NR(Request);
    if (Number >= DRM_COMMAND_BASE && Number < DRM_COMMAND_END)
      serveRadeon(Number - DRM_COMMAND_BASE, Arguments, Guard);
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
