// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The buffer that a kernel's printf calls write to.
///
/// It starts with two dwords: the end of the records, and the buffer's size. A
/// record is one more than the index of its format, then the arguments, each
/// padded to whole dwords.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_PRINTF_H
#define R600_CLOVER_RUNTIME_OBJECTS_PRINTF_H

#include "AMDGPUClover/Format/Container.h"
#include <span>

namespace r600::opencl {

constexpr uint32_t PrintfHeaderBytes = 8;

/// Takes the records alone. Both arguments are untrusted.
std::string
formatPrintfBuffer(std::span<const uint8_t> Rest,
                   std::span<const llvm::clover::PrintfRecord> Formats);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_PRINTF_H
