// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Stands in for the functions through which a program finds, opens and drives
/// a render node. The machine's own nodes are hidden.

#include "simulator/vgpu/RadeonDevice.h"
#include <cstdarg>
#include <dlfcn.h>
#include <fcntl.h>
#include <xf86drm.h>

using namespace r600;
using vgpu::RadeonDevice;

constexpr std::string_view NodeFolder = "/dev/dri/";

namespace {

struct Node {
  Node(const isa::Chip &C, unsigned Index)
      : Path(format("/dev/dri/renderD%u", 128 + Index)),
        Bus{0, uint8_t(1 + Index), 0, 0},
        Ids{0x1002, C.PciIds.front(), 0, 0, 0} {}

  std::string Path, None;
  drmPciBusInfo Bus;
  drmPciDeviceInfo Ids;
  char *Paths[DRM_NODE_MAX] = {None.data(), None.data(), Path.data()};
  drmDevice Description = {
      Paths, 1 << DRM_NODE_RENDER, DRM_BUS_PCI, {&Bus}, {&Ids}};
  /// Null until a program opens the node.
  std::atomic<RadeonDevice *> Device = nullptr;
};

struct Machine {
  Machine() {
    for (const isa::Chip *C : Settings.Chips)
      Nodes.emplace_back(*C, Nodes.size());
  }

  vgpu::Settings Settings = vgpu::Settings::read();
  std::deque<Node> Nodes;
  std::mutex OpenLock;
};

} // namespace

/// Never destroyed, since cards may still work while the process exits.
static Machine &machine() {
  static auto *const Only = new Machine;
  return *Only;
}

static Node *findNode(int Fd) {
  for (Node &N : machine().Nodes)
    if (N.Device && N.Device.load()->owns(Fd))
      return &N;
  return nullptr;
}

static int fail(int Number) {
  errno = Number;
  return -1;
}

static int openNode(std::string_view Path, int Flags) {
  auto &[Settings, Nodes, OpenLock] = machine();
  auto Found = std::ranges::find(Nodes, Path, &Node::Path);
  if (Found == Nodes.end())
    return fail(ENOENT);
  if (Settings.Deny)
    return fail(EACCES);
  try {
    std::lock_guard Guard(OpenLock);
    if (!Found->Device)
      Found->Device = new RadeonDevice(Settings, Found - Nodes.begin());
    return Found->Device.load()->open(Flags);
  } catch (const std::exception &E) {
    std::fprintf(stderr, "clover-vgpu: %s\n", E.what());
    return fail(ENODEV);
  }
}

static int openFile(const char *Path, int Flags, mode_t Mode) {
  if (std::string_view(Path).starts_with(NodeFolder))
    return openNode(Path, Flags);
  return openat(AT_FDCWD, Path, Flags, Mode);
}

// NOLINTBEGIN(readability-*,bugprone-reserved-identifier): not our names.
#pragma GCC visibility push(default)
extern "C" {

int open(const char *Path, int Flags, ...) {
  va_list Rest;
  va_start(Rest, Flags);
  mode_t Mode = (Flags & O_CREAT) || (Flags & O_TMPFILE) == O_TMPFILE
                    ? va_arg(Rest, mode_t)
                    : 0;
  va_end(Rest);
  return openFile(Path, Flags, Mode);
}
[[gnu::alias("open")]] int open64(const char *Path, int Flags, ...);

// Programs built with _FORTIFY_SOURCE call these.
int __open_2(const char *Path, int Flags) { return openFile(Path, Flags, 0); }
int __open64_2(const char *Path, int Flags) { return openFile(Path, Flags, 0); }

int ioctl(int Fd, unsigned long Request, ...) noexcept {
  va_list Rest;
  va_start(Rest, Request);
  void *Arguments = va_arg(Rest, void *);
  va_end(Rest);
  if (Node *N = _IOC_TYPE(Request) == DRM_IOCTL_BASE ? findNode(Fd) : nullptr) {
    int Error = N->Device.load()->ioctl(Request, Arguments);
    return Error == 0 ? 0 : fail(Error);
  }
  static auto *const Real =
      reinterpret_cast<decltype(ioctl) *>(dlsym(RTLD_NEXT, "ioctl"));
  return Real(Fd, Request, Arguments);
}

int drmGetDevices2(uint32_t, drmDevicePtr List[], int Capacity) {
  int Count = int(machine().Nodes.size());
  if (List)
    Count = std::min(Count, Capacity);
  for (int I = 0; List && I < Count; ++I)
    List[I] = &machine().Nodes[I].Description;
  return Count;
}
int drmGetDevices(drmDevicePtr List[], int Capacity) {
  return drmGetDevices2(0, List, Capacity);
}

int drmGetDevice2(int Fd, uint32_t, drmDevicePtr *Found) {
  Node *N = findNode(Fd);
  if (!N)
    return -ENODEV;
  *Found = &N->Description;
  return 0;
}
int drmGetDevice(int Fd, drmDevicePtr *Found) {
  return drmGetDevice2(Fd, 0, Found);
}

void drmFreeDevice(drmDevicePtr *One) {
  if (One)
    *One = nullptr;
}
void drmFreeDevices(drmDevicePtr[], int) {}

int drmGetNodeTypeFromFd(int Fd) {
  return findNode(Fd) ? DRM_NODE_RENDER : fail(EINVAL);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-*,bugprone-reserved-identifier)
