// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Collects the micro-operations of one kernel.

#ifndef R600_CLOVER_SIMULATOR_TRANSLATOR_EMITTER_H
#define R600_CLOVER_SIMULATOR_TRANSLATOR_EMITTER_H

#include "simulator/ops/Handlers.h"
#include "simulator/translator/Kernel.h"
#include <map>
#include <span>

namespace r600::card {

struct Operand {
  uint32_t Offset = row::Discard;

  bool isUniform() const { return Offset >= row::GroupIds; }
  bool operator==(const Operand &) const = default;
};

inline Operand gpr(unsigned Gpr, unsigned Chan) {
  return {row::gpr(Gpr, Chan)};
}

class Emitter {
public:
  Emitter(Kernel &K, const isa::Chip &C, TranslationMode Mode)
      : Chip(C), Mode(Mode), K(K) {}

  const isa::Chip &Chip;
  const TranslationMode Mode;

  /// A null \p Run adds an element to the last operation.
  Op &emit(Handler Run, Operand Dst = {}, std::array<Operand, 3> Src = {},
           MaskKind Mask = Unmasked, uint32_t Immediate = 0);
  Operand compute(isa::AluOp Opcode, Operand Dst, std::array<Operand, 3> Src,
                  MaskKind Mask = Unmasked);
  /// Says that the next operation is an access to memory.
  void observe() {
    if (Mode.Count)
      emit(ops::observe);
  }
  /// Does nothing unless a work-item is being traced.
  void trace(const Site &S, std::span<const Operand> Results, MaskKind Mask);

  Operand literal(uint32_t Value) {
    return uniform({Uniform::Literal, Value, 0});
  }
  Operand uniform(Uniform U);
  uint32_t site(const Site &S);
  uint32_t bind(Binding B);

  /// A row that lasts until the second call of startBundle from now.
  Operand temporary();
  void startBundle();

  void useScratch(uint32_t Address);

private:
  Kernel &K;
  std::map<std::pair<uint8_t, uint32_t>, Operand> UniformRows;
  unsigned Bank = 0;
  unsigned TemporariesUsed = 0;
};

void translateAluClause(Emitter &E, const isa::CfInst &Cf);
void translateFetchClause(Emitter &E, const isa::CfInst &Cf);
void translateExport(Emitter &E, const isa::CfInst &Cf);

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_TRANSLATOR_EMITTER_H
