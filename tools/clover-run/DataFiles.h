// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Data in files: raw bytes, NumPy arrays, and numbers as text.

#ifndef R600_CLOVER_TOOLS_CLOVER_RUN_DATAFILES_H
#define R600_CLOVER_TOOLS_CLOVER_RUN_DATAFILES_H

#include "Values.h"

namespace r600::tools {

/// Whether the name says that it holds an array or text.
bool hasDataExtension(llvm::StringRef Path);

llvm::Expected<std::string> loadData(llvm::StringRef Path, ValueType T);
llvm::Expected<std::string> loadRawData(llvm::StringRef Path, ValueType T);
/// The extension chooses the form.
llvm::Error saveData(llvm::StringRef Path, llvm::StringRef Data, ValueType T);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_CLOVER_RUN_DATAFILES_H
