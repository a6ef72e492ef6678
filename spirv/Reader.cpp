// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Validates a module, and turns the translator's refusals into errors.

#include "spirv/Translator.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace r600::spirv {

static Expected<Binary> parseKernels(StringRef Bytes) {
  if (Error E = validate(Bytes))
    return E;
  Expected<Binary> Source = Binary::parse(Bytes);
  auto IsKernelCapability = [](const Instruction &I) {
    return I.Code == Op::OpCapability &&
           spv::Capability(I.Operands[0]) == spv::Capability::Kernel;
  };
  if (Source && none_of(Source->Instructions, IsKernelCapability))
    return createStringError("this SPIR-V module is a Vulkan or OpenGL shader, "
                             "and not an OpenCL kernel");
  return Source;
}

Expected<std::unique_ptr<Module>>
read(StringRef Bytes, Specialization &Constants, LLVMContext &Context) {
  Expected<Binary> Source = parseKernels(Bytes);
  if (!Source)
    return Source.takeError();
  auto M = std::make_unique<Module>("", Context);
  Translator T(*Source, Constants, *M);
  try {
    T.run();
  } catch (const Refusal &R) {
    std::string Subject = T.Current ? "'s " + getName(T.Current->Code) : "";
    return createStringError("cannot translate the SPIR-V" + Subject + ": " +
                             R.Reason);
  }
  std::string Faults;
  if (raw_string_ostream OS(Faults); verifyModule(*M, &OS))
    return createStringError("the SPIR-V is invalid: " +
                             StringRef(Faults).split('\n').first);
  return M;
}

Expected<std::map<uint32_t, unsigned>>
listSpecializationConstants(StringRef Bytes) {
  Expected<Binary> Source = parseKernels(Bytes);
  if (!Source)
    return Source.takeError();
  std::map<uint32_t, unsigned> Sizes;
  try {
    Index Ids(*Source);
    for (const Instruction &I : Source->Instructions)
      if (auto Number = Ids.findLiteral(I.Result, Decoration::SpecId);
          Number && I.Type != 0) {
        const Instruction &Kind = Ids.definition(I.Type);
        Sizes[*Number] = Kind.Code == Op::OpTypeBool ? 1 : operand(Kind, 0) / 8;
      }
  } catch (const Refusal &R) {
    return createStringError("the SPIR-V is invalid: " + R.Reason);
  }
  return Sizes;
}

} // namespace r600::spirv
