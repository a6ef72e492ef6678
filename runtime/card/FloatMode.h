// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The host's floating-point mode. The card rounds to nearest and flushes
/// denormals, whatever the application has chosen.

#ifndef R600_CLOVER_RUNTIME_CARD_FLOATMODE_H
#define R600_CLOVER_RUNTIME_CARD_FLOATMODE_H

#include <xmmintrin.h>

namespace r600::card {

inline void setHostFlushing(bool Flush) {
  constexpr unsigned DenormalsAreZero = 0x40;
  _mm_setcsr(_MM_MASK_MASK |
             (Flush ? _MM_FLUSH_ZERO_ON | DenormalsAreZero : 0));
}

class ScopedFloatMode {
public:
  ScopedFloatMode() : Saved(_mm_getcsr()) { setHostFlushing(true); }
  ~ScopedFloatMode() { _mm_setcsr(Saved); }
  ScopedFloatMode(const ScopedFloatMode &) = delete;
  ScopedFloatMode &operator=(const ScopedFloatMode &) = delete;

private:
  unsigned Saved;
};

} // namespace r600::card

#endif // R600_CLOVER_RUNTIME_CARD_FLOATMODE_H
