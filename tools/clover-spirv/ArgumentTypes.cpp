// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// SPIR-V's types have no signedness, qualifiers or typedef names. By
/// convention, a debug string keeps those of a kernel's arguments.

#include "Convert.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace llvm::support;

namespace r600::tools {

namespace {
enum Opcode : uint16_t {
  OpString = 7,
  OpExtension = 10,
  OpExtInstImport = 11,
  OpMemoryModel = 14,
  OpEntryPoint = 15,
  OpExecutionMode = 16,
  OpCapability = 17,
};
} // namespace

constexpr size_t HeaderBytes = 20;
constexpr size_t BoundOffset = 12;

static size_t findDebugSection(StringRef Binary) {
  size_t At = HeaderBytes;
  while (At + 4 <= Binary.size() &&
         is_contained({OpCapability, OpExtension, OpExtInstImport,
                       OpMemoryModel, OpEntryPoint, OpExecutionMode},
                      endian::read16le(Binary.data() + At)))
    At += size_t(4) * endian::read16le(Binary.data() + At + 2);
  return At;
}

std::string withArgumentTypes(StringRef Binary, const Module &M) {
  size_t Split = findDebugSection(Binary);
  if (Split > Binary.size())
    return Binary.str();
  uint32_t Bound = endian::read32le(Binary.data() + BoundOffset);
  std::string Result = Binary.take_front(Split).str();
  raw_string_ostream OS(Result);
  for (const Function &F : M)
    for (StringRef Kind : {"kernel_arg_type", "kernel_arg_type_qual"}) {
      const MDNode *Types = F.getMetadata(Kind);
      if (!Types || F.getCallingConv() != CallingConv::SPIR_KERNEL)
        continue;
      std::string Text = (Kind + "." + F.getName() + ".").str();
      for (const MDOperand &Type : Types->operands())
        Text += cast<MDString>(Type)->getString().str() + ",";
      Text.resize(alignTo(Text.size() + 1, 4));
      uint32_t Words = 2 + (Text.size() / 4);
      endian::write_array<uint32_t>(OS, {Words << 16 | OpString, Bound++},
                                    endianness::little);
      OS << Text;
    }
  OS << Binary.drop_front(Split);
  endian::write32le(Result.data() + BoundOffset, Bound);
  return Result;
}

} // namespace r600::tools
