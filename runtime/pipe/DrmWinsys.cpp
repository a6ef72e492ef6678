// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Submits to a radeon render node.

#include "isa/Support.h"
#include "pipe/Winsys.h"
#include <algorithm>
#include <fcntl.h>
#include <radeon_drm.h>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>
#include <xf86drm.h>

namespace r600::pipe {

namespace {

template <typename T> int command(int Fd, unsigned Index, T &Arguments) {
  return -drmCommandWriteRead(Fd, Index, &Arguments, sizeof(T));
}

uint64_t userPointer(const void *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer);
}

/// All buffers are in GTT, which the host can read quickly and coherently.
class DrmBuffer final : public BufferObject {
public:
  DrmBuffer(int Fd, size_t Size) : Fd(Fd) {
    constexpr size_t PageBytes = 4096;
    Size = alignUp(Size, PageBytes);
    drm_radeon_gem_create Create{Size, PageBytes, 0, RADEON_GEM_DOMAIN_GTT, 0};
    if (command(Fd, DRM_RADEON_GEM_CREATE, Create) != 0)
      throw std::bad_alloc();
    Handle = Create.handle;
    drm_radeon_gem_mmap Map{Handle, 0, 0, Size, 0};
    void *Data = command(Fd, DRM_RADEON_GEM_MMAP, Map) != 0
                     ? MAP_FAILED
                     : mmap(nullptr, Size, PROT_READ | PROT_WRITE, MAP_SHARED,
                            Fd, off_t(Map.addr_ptr));
    if (Data == MAP_FAILED) {
      drmCloseBufferHandle(Fd, Handle);
      throw std::bad_alloc();
    }
    Bytes = {static_cast<uint8_t *>(Data), Size};
  }
  ~DrmBuffer() override {
    munmap(Bytes.data(), Bytes.size());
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

  std::unique_ptr<BufferObject> createBuffer(size_t Bytes) override {
    return std::make_unique<DrmBuffer>(Fd, Bytes);
  }
  void submit(std::span<uint32_t> Stream,
              std::span<const BufferObject *const> Buffers) override;

  /// Returns 0 if the kernel does not know the answer.
  uint32_t query(uint32_t Request) const {
    uint32_t Value = 0;
    drm_radeon_info Arguments{Request, 0, userPointer(&Value)};
    return command(Fd, DRM_RADEON_INFO, Arguments) == 0 ? Value : 0;
  }

private:
  int Fd;
};

} // namespace

DrmWinsys::DrmWinsys(int Fd, const isa::Chip &C) : Fd(Fd) {
  Info.Chip = &C;
  Info.ComputeUnits = std::max(query(RADEON_INFO_ACTIVE_CU_COUNT), 1U);
  Info.QuadPipes = std::max(query(RADEON_INFO_MAX_PIPES), 1U);
  Info.Clock = query(RADEON_INFO_MAX_SCLK) / 1000;
  drm_radeon_gem_info Memory{};
  command(Fd, DRM_RADEON_GEM_INFO, Memory);
  // The kernel backs the whole pool at once, so it must not be greedy.
  Info.PoolBytes = std::min<uint64_t>(Memory.gart_size / 2, 512 << 20);
}

void DrmWinsys::submit(std::span<uint32_t> Stream,
                       std::span<const BufferObject *const> Buffers) {
  std::vector<drm_radeon_cs_reloc> Relocations;
  for (const BufferObject *B : Buffers)
    Relocations.push_back({static_cast<const DrmBuffer *>(B)->Handle,
                           RADEON_GEM_DOMAIN_GTT, RADEON_GEM_DOMAIN_GTT, 0});
  const uint32_t Flags[] = {RADEON_CS_KEEP_TILING_FLAGS, RADEON_CS_RING_GFX};
  auto Chunk = [](uint32_t Id, auto Data) {
    return drm_radeon_cs_chunk{Id, uint32_t(Data.size_bytes() / 4),
                               userPointer(Data.data())};
  };
  const drm_radeon_cs_chunk Chunks[] = {
      Chunk(RADEON_CHUNK_ID_IB, Stream),
      Chunk(RADEON_CHUNK_ID_RELOCS, std::span(Relocations)),
      Chunk(RADEON_CHUNK_ID_FLAGS, std::span(Flags))};
  const uint64_t Pointers[] = {userPointer(Chunks), userPointer(Chunks + 1),
                               userPointer(Chunks + 2)};
  drm_radeon_cs Submission{std::size(Pointers), 0, userPointer(Pointers), 0, 0};
  if (int Error = command(Fd, DRM_RADEON_CS, Submission))
    throw std::system_error(
        Error, std::generic_category(),
        "the radeon driver refused the command stream; see dmesg");

  drm_radeon_gem_wait_idle Wait{Relocations.front().handle, 0};
  int Error = EBUSY;
  while (Error == EBUSY)
    Error = -drmCommandWrite(Fd, DRM_RADEON_GEM_WAIT_IDLE, &Wait, sizeof(Wait));
  if (Error != 0)
    throw std::system_error(Error, std::generic_category(),
                            "the card did not finish; see dmesg");
}

static std::unique_ptr<Winsys> openNode(const char *Path, const isa::Chip &C) {
  int Fd = open(Path, O_RDWR | O_CLOEXEC);
  if (Fd < 0 && (errno == EACCES || errno == EPERM))
    throw std::runtime_error(format("no permission to open %s; join the group "
                                    "that owns it, usually 'render'",
                                    Path));
  if (Fd < 0)
    throw std::system_error(errno, std::generic_category(), Path);
  auto Device = std::make_unique<DrmWinsys>(Fd, C);
  if (Device->query(RADEON_INFO_ACCEL_WORKING2) == 0)
    throw std::runtime_error(
        format("the radeon driver has no acceleration on %s; "
               "is the card's firmware installed?",
               Path));
  return Device;
}

std::unique_ptr<Winsys> openRadeonDevice() {
  constexpr uint16_t AtiVendor = 0x1002;
  std::array<drmDevicePtr, 64> Devices;
  int Count = std::max(drmGetDevices2(0, Devices.data(), Devices.size()), 0);
  const isa::Chip *Found = nullptr;
  std::string Path;
  for (drmDevicePtr D : std::span(Devices).first(Count)) {
    if (Found || D->bustype != DRM_BUS_PCI ||
        D->deviceinfo.pci->vendor_id != AtiVendor ||
        !(D->available_nodes & (1 << DRM_NODE_RENDER)))
      continue;
    Found = isa::findChipByPciId(D->deviceinfo.pci->device_id);
    Path = D->nodes[DRM_NODE_RENDER];
  }
  drmFreeDevices(Devices.data(), Count);
  if (!Found)
    throw std::runtime_error(
        "there is no Radeon HD 5000 or 6000 card with a render node");
  return openNode(Path.c_str(), *Found);
}

} // namespace r600::pipe
