// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Allocates the rows and tables of a kernel.

#include "simulator/translator/Emitter.h"
#include <algorithm>

namespace r600::card {

Op &Emitter::emit(Handler Run, Operand Dst, std::array<Operand, 3> Src,
                  MaskKind Mask, uint32_t Immediate) {
  Op &O = K.Ops.emplace_back(Op{Run, Dst.Offset, {}, {}, Mask, Immediate});
  for (unsigned N = 0; N != 3; ++N) {
    O.Src[N] = Src[N].Offset;
    O.Stride[N] = !Src[N].isUniform();
  }
  return O;
}

Operand Emitter::compute(isa::AluOp Opcode, Operand Dst,
                         std::array<Operand, 3> Src, MaskKind Mask) {
  Handler Rounded = ops::findRounded(Opcode, Mode.Approximations);
  emit(Rounded ? Rounded : ops::findAlu(Opcode), Dst, Src, Mask);
  return Dst;
}

void Emitter::trace(const Site &S, std::span<const Operand> Results,
                    MaskKind Mask) {
  if (!Mode.Trace)
    return;
  uint32_t Index = site(S);
  for (unsigned I = 0; I != 4; ++I)
    emit(I == 0 ? ops::byLane<ops::trace, 4> : nullptr, {},
         {I < Results.size() ? Results[I] : Operand()}, Mask, Index);
}

Operand Emitter::uniform(Uniform U) {
  Operand Next{uint32_t(row::Uniforms + (K.Uniforms.size() * UniformBytes))};
  auto [Entry, IsNew] = UniformRows.try_emplace({U.Buffer, U.Value}, Next);
  if (IsNew)
    K.Uniforms.push_back(U);
  return Entry->second;
}

uint32_t Emitter::site(const Site &S) {
  K.Sites.push_back(S);
  return K.Sites.size() - 1;
}

uint32_t Emitter::bind(Binding B) {
  auto Found = std::ranges::find_if(K.Bindings, [&](const Binding &Other) {
    return Other.Kind == B.Kind && Other.Id == B.Id;
  });
  if (Found != K.Bindings.end())
    return Found - K.Bindings.begin();
  K.Bindings.push_back(B);
  return K.Bindings.size() - 1;
}

Operand Emitter::temporary() {
  // Five instructions take at most twelve each.
  unsigned Index = (Bank * row::TemporariesPerBank) + TemporariesUsed++;
  return {row::Temporaries + (Index * RowBytes)};
}

void Emitter::startBundle() {
  Bank ^= 1;
  TemporariesUsed = 0;
}

void Emitter::useScratch(uint32_t Address) {
  K.ScratchUse = K.ScratchUse.value_or(Address);
}

} // namespace r600::card
