// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// How the clover-vgpu command instructs the library that it preloads.

#ifndef R600_CLOVER_RUNTIME_VGPU_SETTINGS_H
#define R600_CLOVER_RUNTIME_VGPU_SETTINGS_H

namespace r600::vgpu {

/// A chip's name. With any other value, the machine has no card.
constexpr const char *ChipSetting = "CLOVER_VGPU_CHIP";
/// If this is set, the program has no permission to open the render node.
constexpr const char *DenySetting = "CLOVER_VGPU_DENY";

} // namespace r600::vgpu

#endif // R600_CLOVER_RUNTIME_VGPU_SETTINGS_H
