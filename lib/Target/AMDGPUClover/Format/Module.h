//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The binaries that hold IR: Clover's compiled objects and libraries, SPIR,
/// and SPIR-V.
///
/// In our objects and libraries the bitcode has LLVM's wrapper header, which
/// leaves room for our version and a checksum of the whole file.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_MODULE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_MODULE_H

#include "Container.h"

namespace llvm::clover {

enum class BinaryKind : uint8_t { Object, Library, Executable, SPIR };

bool isSPIRV(StringRef File);
bool isBitcode(StringRef File);

/// Checks \p File, which is untrusted, as far as that needs no IR reader.
Expected<BinaryKind> identifyBinary(StringRef File);

/// Returns the bitcode in an object or a library.
Expected<StringRef> readModule(StringRef File);

std::string wrapModule(StringRef Bitcode, SectionType Type, Layout L);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_MODULE_H
