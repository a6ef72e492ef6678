// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Numbers on the command line and in files, by their OpenCL types.

#ifndef R600_CLOVER_TOOLS_CLOVER_RUN_VALUES_H
#define R600_CLOVER_TOOLS_CLOVER_RUN_VALUES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace r600::tools {

struct ValueType {
  /// As NumPy has it: 'i', 'u' or 'f'.
  char Kind = 'u';
  unsigned Bytes = 1;
  unsigned Lanes = 1;

  /// Takes a name such as "float4*". What it does not know counts as bytes.
  static ValueType parse(llvm::StringRef Name);

  /// A vector of three takes the room of four.
  unsigned storedLanes() const { return Lanes == 3 ? 4 : Lanes; }
  size_t elementBytes() const { return size_t(Bytes) * storedLanes(); }
};

/// Takes a list of numbers, a generator such as "range:8", or a file.
llvm::Expected<std::string> makeData(llvm::StringRef Spec, ValueType T);

void printData(llvm::raw_ostream &OS, llvm::StringRef Data, ValueType T,
               bool Hex);

constexpr uint64_t MaxDataBytes = 1 << 30;

/// Returns the bits of one lane.
llvm::Expected<uint64_t> parseBits(llvm::StringRef Text, ValueType T);
void printValue(llvm::raw_ostream &OS, uint64_t Bits, ValueType T);
/// Makes \p Count elements of the bits that \p Lane gives for each lane in
/// turn.
llvm::Expected<std::string> generate(uint64_t Count, ValueType T,
                                     llvm::function_ref<uint64_t(size_t)> Lane);
llvm::Expected<std::string> packValues(llvm::ArrayRef<uint64_t> Lanes,
                                       ValueType T);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_CLOVER_RUN_VALUES_H
