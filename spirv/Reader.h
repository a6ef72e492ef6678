// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads the SPIR-V of OpenCL kernels, of versions 1.0 to 1.6. The bytes are
/// untrusted.

#ifndef R600_CLOVER_SPIRV_READER_H
#define R600_CLOVER_SPIRV_READER_H

#include "llvm/IR/Module.h"
#include <map>
#include <set>

namespace r600::spirv {

/// The values that the user gives to specialization constants.
struct Specialization {
  /// By their ids. Each is an integer, or has a decimal point.
  std::map<uint32_t, std::string> Values;
  /// The ids that some module has had.
  std::set<uint32_t> Found;
};

/// Returns a SPIR module, whose built-ins are named by their signatures.
llvm::Expected<std::unique_ptr<llvm::Module>> read(llvm::StringRef Bytes,
                                                   Specialization &Constants,
                                                   llvm::LLVMContext &Context);

/// Returns the size in bytes of each specialization constant, by its id.
llvm::Expected<std::map<uint32_t, unsigned>>
listSpecializationConstants(llvm::StringRef Bytes);

} // namespace r600::spirv

#endif // R600_CLOVER_SPIRV_READER_H
