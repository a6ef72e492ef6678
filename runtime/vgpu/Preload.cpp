// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Stands in for the functions through which a program finds, opens and drives
/// a render node. The machine's own nodes are hidden.

#include "vgpu/RadeonDevice.h"
#include "vgpu/Settings.h"
#include <cstdarg>
#include <dlfcn.h>
#include <fcntl.h>
#include <xf86drm.h>

using namespace r600;
using vgpu::RadeonDevice;

constexpr std::string_view NodeFolder = "/dev/dri/";
static char NodePath[] = "/dev/dri/renderD128";

static const isa::Chip *chip() {
  static const isa::Chip *const Chosen =
      isa::findChip(card::setting(vgpu::ChipSetting));
  return Chosen;
}

/// Null until a program opens the node, and never destroyed.
static std::atomic<RadeonDevice *> Device;

static bool isOurs(int Fd) { return Device && Device.load()->owns(Fd); }

static int fail(int Number) {
  errno = Number;
  return -1;
}

static int openNode(std::string_view Path, int Flags) {
  if (!chip() || Path != NodePath)
    return fail(ENOENT);
  if (!card::setting(vgpu::DenySetting).empty())
    return fail(EACCES);
  try {
    static auto *const Only = new RadeonDevice(*chip());
    Device = Only;
    return Only->open(Flags);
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

static drmDevice *describeNode() {
  static char None[] = "";
  static char *Nodes[DRM_NODE_MAX] = {None, None, NodePath};
  static drmPciBusInfo Bus = {0, 1, 0, 0};
  static drmPciDeviceInfo Ids = {0x1002, chip()->PciIds.front(), 0, 0, 0};
  static drmDevice Node = {
      Nodes, 1 << DRM_NODE_RENDER, DRM_BUS_PCI, {&Bus}, {&Ids}};
  return &Node;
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
  if (_IOC_TYPE(Request) == DRM_IOCTL_BASE && isOurs(Fd)) {
    int Error = Device.load()->ioctl(Request, Arguments);
    return Error == 0 ? 0 : fail(Error);
  }
  static auto *const Real =
      reinterpret_cast<decltype(ioctl) *>(dlsym(RTLD_NEXT, "ioctl"));
  return Real(Fd, Request, Arguments);
}

int drmGetDevices2(uint32_t, drmDevicePtr List[], int Capacity) {
  if (chip() && List && Capacity > 0)
    List[0] = describeNode();
  return chip() ? 1 : 0;
}
int drmGetDevices(drmDevicePtr List[], int Capacity) {
  return drmGetDevices2(0, List, Capacity);
}

int drmGetDevice2(int Fd, uint32_t, drmDevicePtr *Found) {
  if (!isOurs(Fd))
    return -ENODEV;
  *Found = describeNode();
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
  return isOurs(Fd) ? DRM_NODE_RENDER : fail(EINVAL);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-*,bugprone-reserved-identifier)
