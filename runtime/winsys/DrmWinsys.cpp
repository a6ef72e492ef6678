// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Submits to a radeon render node.

#include "common/Process.h"
#include "winsys/Winsys.h"
#include <algorithm>
#include <atomic>
#include <cstring>
#include <fcntl.h>
#include <map>
#include <radeon_drm.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

namespace r600::winsys {

namespace {

template <typename T> int command(int Fd, unsigned Index, T &Arguments) {
  return -drmCommandWriteRead(Fd, Index, &Arguments, sizeof(T));
}

uint64_t userPointer(const void *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer);
}

/// \p Number is an errno.
[[noreturn]] void fail(DeviceError::KindType Kind, const char *What,
                       int Number) {
  throw DeviceError(Kind, format("%s: %s", What, std::strerror(Number)));
}

[[noreturn]] void failForMemory() {
  throw DeviceError(DeviceError::OutOfMemory, "the card has run out of memory");
}

uint32_t toKernel(Domain Where) {
  return Where == Domain::Gtt ? RADEON_GEM_DOMAIN_GTT : RADEON_GEM_DOMAIN_VRAM;
}

class DrmBuffer final : public BufferObject {
public:
  DrmBuffer(int Fd, size_t Wanted, Domain Where) : Fd(Fd) {
    constexpr size_t PageBytes = 4096;
    // With no flag, the host reads GTT quickly and coherently.
    static constexpr uint32_t Flags[] = {RADEON_GEM_NO_CPU_ACCESS,
                                         RADEON_GEM_CPU_ACCESS, 0};
    Size = alignUp(Wanted, PageBytes);
    Home = Where;
    drm_radeon_gem_create Create{Size, PageBytes, 0, toKernel(Where),
                                 Flags[size_t(Where)]};
    if (command(Fd, DRM_RADEON_GEM_CREATE, Create) != 0)
      failForMemory();
    Handle = Create.handle;
    if (Where == Domain::Vram)
      return;
    drm_radeon_gem_mmap Map{Handle, 0, 0, Size, 0};
    void *Pages = command(Fd, DRM_RADEON_GEM_MMAP, Map) != 0
                      ? MAP_FAILED
                      : mmap(nullptr, Size, PROT_READ | PROT_WRITE, MAP_SHARED,
                             Fd, off_t(Map.addr_ptr));
    if (Pages == MAP_FAILED) {
      drmCloseBufferHandle(Fd, Handle);
      throw std::bad_alloc();
    }
    Data = static_cast<uint8_t *>(Pages);
  }
  ~DrmBuffer() override {
    if (Data)
      munmap(Data, Size);
    drmCloseBufferHandle(Fd, Handle);
  }

  uint32_t Handle;

private:
  int Fd;
};

class DrmWinsys final : public Winsys {
public:
  DrmWinsys(int Fd, const isa::Chip &C);
  ~DrmWinsys() override { close(Fd); }

  std::unique_ptr<BufferObject> createBuffer(size_t Bytes,
                                             Domain Where) override {
    // Linux would evict all else at each submission, to try VRAM again.
    bool FitsVram = Bytes <= Info.VramBytes;
    return std::make_unique<DrmBuffer>(Fd, Bytes,
                                       FitsVram ? Where : Domain::Gtt);
  }
  void submit(Submission &Work) override;
  uint64_t readTimer() override {
    return query<uint64_t>(RADEON_INFO_TIMESTAMP);
  }

  /// Returns 0 if the kernel does not know the answer.
  template <typename T = uint32_t> T query(uint32_t Request) const {
    T Value = 0;
    drm_radeon_info Arguments{Request, 0, userPointer(&Value)};
    return command(Fd, DRM_RADEON_INFO, Arguments) == 0 ? Value : 0;
  }

private:
  int Fd;
  std::atomic<uint32_t> Resets;
};

} // namespace

constexpr uint64_t MiB = 1 << 20;

/// The screen needs some of it.
static size_t planVram(const drm_radeon_gem_info &Memory) {
  return Memory.vram_size / 16 * 15 / MiB * MiB;
}

static size_t planPool(const drm_radeon_gem_info &Memory) {
  // On a small card, a large pool lies in GTT.
  uint64_t Wanted = std::max<uint64_t>(
      planVram(Memory), std::min<uint64_t>(Memory.gart_size / 2, 512 * MiB));
  // Linux refuses a buffer that it could not move there, beside our staging.
  uint64_t Movable =
      Memory.gart_size - std::min<uint64_t>(Memory.gart_size / 2, 32 * MiB);
  return std::clamp<uint64_t>(std::min(Wanted, Movable) / MiB * MiB, MiB,
                              MaxPoolBytes);
}

DrmWinsys::DrmWinsys(int Fd, const isa::Chip &C) : Fd(Fd) {
  Info.Chip = &C;
  // Linux counts the SIMDs of one shader engine.
  Info.ComputeUnits =
      std::max(query(RADEON_INFO_ACTIVE_CU_COUNT), 1U) * C.engines();
  Info.QuadPipes = std::max(query(RADEON_INFO_MAX_PIPES), 1U);
  Info.Megahertz = query(RADEON_INFO_MAX_SCLK) / 1000;
  // It does not know the clock of an APU.
  if (Info.Megahertz == 0)
    Info.Megahertz = C.Typical.Megahertz;
  Info.TimerKilohertz = std::max(query(RADEON_INFO_CLOCK_CRYSTAL_FREQ), 1U);
  drm_radeon_gem_info Memory{};
  command(Fd, DRM_RADEON_GEM_INFO, Memory);
  Info.VramBytes = planVram(Memory);
  Info.PoolBytes = planPool(Memory);
  Resets = query(RADEON_INFO_GPU_RESET_COUNTER);
}

void DrmWinsys::submit(Submission &Work) {
  std::vector<drm_radeon_cs_reloc> Relocations;
  Relocations.reserve(Work.Buffers.size());
  for (const BufferObject *B : Work.Buffers)
    Relocations.push_back({static_cast<const DrmBuffer *>(B)->Handle,
                           toKernel(B->Home), toKernel(B->Home), 0});
  const uint32_t Flags[] = {RADEON_CS_KEEP_TILING_FLAGS, RADEON_CS_RING_GFX};
  auto Chunk = [](uint32_t Id, auto Data) {
    return drm_radeon_cs_chunk{Id, uint32_t(Data.size_bytes() / 4),
                               userPointer(Data.data())};
  };
  const drm_radeon_cs_chunk Chunks[] = {
      Chunk(RADEON_CHUNK_ID_IB, std::span(Work.Stream)),
      Chunk(RADEON_CHUNK_ID_RELOCS, std::span(Relocations)),
      Chunk(RADEON_CHUNK_ID_FLAGS, std::span(Flags))};
  const uint64_t Pointers[] = {userPointer(Chunks), userPointer(Chunks + 1),
                               userPointer(Chunks + 2)};
  drm_radeon_cs Request{std::size(Pointers), 0, userPointer(Pointers), 0, 0};
  uint32_t Before = Resets;
  int Error = command(Fd, DRM_RADEON_CS, Request);
  if (Error == ENOMEM)
    failForMemory();
  if (Error != 0)
    fail(DeviceError::StreamFailed,
         "the radeon driver refused the command stream; see dmesg", Error);
  drm_radeon_gem_wait_idle Wait{Relocations.front().handle, 0};
  do
    Error = -drmCommandWrite(Fd, DRM_RADEON_GEM_WAIT_IDLE, &Wait, sizeof(Wait));
  while (Error == EBUSY);
  if (Error != 0)
    fail(DeviceError::StreamFailed, "the card did not finish; see dmesg",
         Error);
  // A reset signals all fences, so the wait cannot tell.
  if ((Resets = query(RADEON_INFO_GPU_RESET_COUNTER)) != Before)
    throw DeviceError(DeviceError::StreamFailed,
                      "the card was reset, and buffers may have lost their "
                      "contents; see dmesg");
}

static std::unique_ptr<Winsys> openNode(const char *Path, const isa::Chip &C) {
  int Fd = open(Path, O_RDWR | O_CLOEXEC);
  if (Fd < 0 && (errno == EACCES || errno == EPERM))
    throw DeviceError(DeviceError::Unavailable,
                      format("no permission to open %s; join the group "
                             "that owns it, usually 'render'",
                             Path));
  if (Fd < 0)
    fail(DeviceError::Unavailable, Path, errno);
  auto Device = std::make_unique<DrmWinsys>(Fd, C);
  if (Device->query(RADEON_INFO_ACCEL_WORKING2) == 0)
    throw DeviceError(DeviceError::Unavailable,
                      format("the radeon driver has no acceleration on %s; "
                             "is the card's firmware installed?",
                             Path));
  return Device;
}

/// Their PCI ids and places, by the paths of their nodes.
static auto listRadeons() {
  constexpr uint16_t AtiVendor = 0x1002;
  std::array<drmDevicePtr, 64> Devices;
  int Count = std::max(drmGetDevices2(0, Devices.data(), Devices.size()), 0);
  // The folder lists them in no order.
  std::map<std::string, std::pair<uint16_t, drmPciBusInfo>> Nodes;
  for (drmDevicePtr D : std::span(Devices).first(Count))
    if (D->bustype == DRM_BUS_PCI &&
        D->deviceinfo.pci->vendor_id == AtiVendor &&
        llvm::clover::findChipByPciId(D->deviceinfo.pci->device_id) &&
        (D->available_nodes & (1 << DRM_NODE_RENDER)))
      Nodes[D->nodes[DRM_NODE_RENDER]] = {D->deviceinfo.pci->device_id,
                                          *D->businfo.pci};
  drmFreeDevices(Devices.data(), Count);
  return Nodes;
}

const isa::Chip *findRadeon() {
  auto Nodes = listRadeons();
  return Nodes.empty()
             ? nullptr
             : llvm::clover::findChipByPciId(Nodes.begin()->second.first);
}

WinsysList openRadeons(size_t Limit) {
  WinsysList Opened;
  for (const auto &[Path, Card] : listRadeons()) {
    const auto &[Id, Bus] = Card;
    const isa::Chip *Chip = llvm::clover::findChipByPciId(Id);
    try {
      if (Opened.size() != Limit) {
        Opened.push_back(openNode(Path.c_str(), *Chip));
        Opened.back()->Info.PciPlace = {Bus.bus, Bus.dev, Bus.func};
        Opened.back()->Info.PciId = Id;
      }
    } catch (const DeviceError &E) {
      log(E.what(), /*IsUrgent=*/true);
    }
  }
  return Opened;
}

} // namespace r600::winsys
