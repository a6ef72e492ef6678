//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The backend options through which the driver steers the Clover target.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPTIONS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPTIONS_H

#include "Format/Layout.h"
#include "llvm/Support/CommandLine.h"

namespace llvm::clover {

enum class OutputKind : uint8_t {
  /// The optimizer leaves the module as it would for any target.
  Unlinked,
  Executable,
  Object,
  Library,
  /// The specialization constants of SPIR-V inputs, as text.
  ConstantList
};

/// Which of the kernels that Mesa cannot run get a warning.
enum class MesaWarnings : uint8_t {
  None,
  /// The front end has warned about the other features.
  Scratch,
  All
};

extern cl::opt<std::string> BuiltinsArchive;
extern cl::list<std::string> Inputs;
extern cl::opt<OutputKind> Output;
extern cl::list<std::string> SpecializationConstants;
extern cl::opt<MesaWarnings> WarnAboutMesa;

/// A variable of this name, in that section, is the whole output.
constexpr StringLiteral FinishedFileName = "clover.file";
constexpr StringLiteral FinishedFileSection = ".AMDGPU.clover.file";

Expected<Layout> getOutputLayout();

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CLOVEROPTIONS_H
