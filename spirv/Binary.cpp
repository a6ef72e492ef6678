// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Calls SPIRV-Tools. It and our hosts are little-endian.

#include "spirv/Binary.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MathExtras.h"
#include <spirv-tools/libspirv.h>

using namespace llvm;

namespace r600::spirv {

std::vector<uint32_t> toWords(StringRef Bytes) {
  std::vector<uint32_t> Words(divideCeil(Bytes.size(), 4));
  copy(Bytes, reinterpret_cast<char *>(Words.data()));
  return Words;
}

std::string Instruction::getString(size_t First) const {
  ArrayRef<uint32_t> Rest = Operands;
  Rest = Rest.drop_front(std::min(First, Rest.size()));
  StringRef Bytes(reinterpret_cast<const char *>(Rest.data()), Rest.size() * 4);
  return Bytes.split('\0').first.str();
}

void Instruction::addString(StringRef Text) {
  append_range(Operands, toWords(Text.str() + '\0'));
}

std::string getName(Op Code) {
  return std::string("Op") + spvOpcodeString(uint32_t(Code));
}

using ToolCall = spv_result_t(spv_context, ArrayRef<uint32_t>,
                              spv_diagnostic *);

static Error callTools(StringRef Bytes, unsigned Minor,
                       function_ref<ToolCall> Call) {
  static constexpr spv_target_env Versions[] = {
      SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
      SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5,
      SPV_ENV_UNIVERSAL_1_6};
  if (Bytes.size() % 4 != 0)
    return createStringError("the SPIR-V is invalid: it ends inside a word");
  spv_context Context = spvContextCreate(Versions[Minor]);
  spv_diagnostic Problem = nullptr;
  scope_exit Destroy([&] {
    spvDiagnosticDestroy(Problem);
    spvContextDestroy(Context);
  });
  if (Call(Context, toWords(Bytes), &Problem) == SPV_SUCCESS)
    return Error::success();
  StringRef Reason = Problem ? Problem->error : "it cannot be read";
  return createStringError("the SPIR-V is invalid: " +
                           Reason.split('\n').first);
}

Error validate(StringRef Bytes, unsigned Minor) {
  return callTools(Bytes, Minor,
                   [](spv_context Context, ArrayRef<uint32_t> Words,
                      spv_diagnostic *Problem) {
                     return spvValidateBinary(Context, Words.data(),
                                              Words.size(), Problem);
                   });
}

static spv_result_t takeHeader(void *To, spv_endianness_t, uint32_t,
                               uint32_t Version, uint32_t Generator,
                               uint32_t Bound, uint32_t) {
  *static_cast<Binary *>(To) = {Version, Generator, Bound, {}};
  return SPV_SUCCESS;
}

static spv_result_t takeInstruction(void *To,
                                    const spv_parsed_instruction_t *Parsed) {
  Instruction I{Op(Parsed->opcode), Parsed->type_id, Parsed->result_id};
  size_t First = 1 + (I.Type != 0) + (I.Result != 0);
  I.Operands.assign(Parsed->words + First, Parsed->words + Parsed->num_words);
  static_cast<Binary *>(To)->Instructions.push_back(std::move(I));
  return SPV_SUCCESS;
}

Expected<Binary> Binary::parse(StringRef Bytes) {
  Binary Module;
  if (Error E = callTools(Bytes, 6,
                          [&](spv_context Context, ArrayRef<uint32_t> Words,
                              spv_diagnostic *Problem) {
                            return spvBinaryParse(
                                Context, &Module, Words.data(), Words.size(),
                                takeHeader, takeInstruction, Problem);
                          }))
    return E;
  return Module;
}

std::string Binary::write() const {
  std::vector<uint32_t> Words = {spv::MagicNumber, Version, Generator, Bound,
                                 0};
  for (const Instruction &I : Instructions) {
    size_t Start = Words.size();
    Words.push_back(uint32_t(I.Code));
    for (Id Leading : {I.Type, I.Result})
      if (Leading != 0)
        Words.push_back(Leading);
    append_range(Words, I.Operands);
    Words[Start] |= (Words.size() - Start) << spv::WordCountShift;
  }
  return {reinterpret_cast<const char *>(Words.data()), Words.size() * 4};
}

} // namespace r600::spirv
