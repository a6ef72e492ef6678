// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A kernel's machine code, translated into micro-operations.

#ifndef R600_CLOVER_SIMULATOR_TRANSLATOR_KERNEL_H
#define R600_CLOVER_SIMULATOR_TRANSLATOR_KERNEL_H

#include "AMDGPUClover/ISA/Validator.h"
#include "simulator/card/Options.h"
#include "simulator/ops/Wave.h"
#include <memory>
#include <span>

namespace r600::card {

/// All that a translation depends on, besides the chip and the code.
struct TranslationMode {
  isa::Declared Limits;
  bool DoubleDenormals;
  Rounding Approximations;
  GuessSet Quirks;
  bool Check;
  bool Count;
  bool Trace;

  std::strong_ordering operator<=>(const TranslationMode &) const = default;
};

/// Something that the command stream must have bound.
struct Binding {
  enum KindType : uint8_t { Buffer, Texture, Sampler, Rat, ReturnBuffer };

  KindType Kind;
  uint8_t Id;
  /// The first instruction that uses it.
  uint32_t Address;
};

/// A value that is the same in all lanes, throughout a launch.
struct Uniform {
  static constexpr uint8_t Literal = 0xFF;

  /// A constant buffer, or Literal.
  uint8_t Buffer;
  /// The index of a dword in that buffer, or the literal.
  uint32_t Value;
  uint32_t Address;
};

struct Kernel {
  std::vector<uint8_t> Code;
  isa::Program Program;
  std::vector<Op> Ops;
  std::vector<Site> Sites;
  std::vector<Binding> Bindings;
  std::vector<Uniform> Uniforms;
  unsigned StackSize = 0;
  bool HasLoops = false;
  bool HasProbes = false;
  /// The address of the first access to scratch memory.
  std::optional<uint32_t> ScratchUse;
};

/// Throws the first Fault that the decoder or the validator finds.
std::unique_ptr<Kernel> translate(std::span<const uint8_t> Code,
                                  const isa::Chip &C, TranslationMode Mode);

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_TRANSLATOR_KERNEL_H
