// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The host's floating-point mode. The card rounds to nearest and flushes
/// denormals, whatever the application has chosen.

#ifndef R600_CLOVER_SIMULATOR_OPS_FLOATMODE_H
#define R600_CLOVER_SIMULATOR_OPS_FLOATMODE_H

#include <cstdint>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace r600::card {

#if defined(__x86_64__)
inline uint64_t getHostFloatMode() { return _mm_getcsr(); }
inline void setHostFloatMode(uint64_t Mode) { _mm_setcsr(Mode); }
constexpr uint64_t PlainFloatMode = _MM_MASK_MASK;
/// The second bit is "denormals are zero".
constexpr uint64_t FlushingBits = _MM_FLUSH_ZERO_ON | 0x40;
#elif defined(__aarch64__)
inline uint64_t getHostFloatMode() {
  uint64_t Mode;
  asm volatile("mrs %0, fpcr" : "=r"(Mode));
  return Mode;
}
inline void setHostFloatMode(uint64_t Mode) {
  asm volatile("msr fpcr, %0" : : "r"(Mode) : "memory");
}
constexpr uint64_t PlainFloatMode = 0;
/// FZ, which covers operands and results.
constexpr uint64_t FlushingBits = 1 << 24;
#else
#error "The software card needs an x86-64 or an AArch64 host"
#endif

inline void setHostFlushing(bool Flush) {
  setHostFloatMode(PlainFloatMode | (Flush ? FlushingBits : 0));
}

class ScopedFloatMode {
public:
  ScopedFloatMode() : Saved(getHostFloatMode()) { setHostFlushing(true); }
  ~ScopedFloatMode() { setHostFloatMode(Saved); }
  ScopedFloatMode(const ScopedFloatMode &) = delete;
  ScopedFloatMode &operator=(const ScopedFloatMode &) = delete;

private:
  uint64_t Saved;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_OPS_FLOATMODE_H
