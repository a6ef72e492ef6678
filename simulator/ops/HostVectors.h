// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Picks a function's version for the widest vectors of the host.
///
/// Highway can do that, but on x86 the library of Debian 12 times its clock as
/// it loads, which takes longer than all the rest of a program's start. Include
/// this after highway.h.

#ifndef R600_CLOVER_SIMULATOR_OPS_HOSTVECTORS_H
#define R600_CLOVER_SIMULATOR_OPS_HOSTVECTORS_H

#include "common/Settings.h"
#include <type_traits>

#if HWY_ARCH_X86

namespace r600::card {

/// A version is null if the build leaves it out.
template <typename Function>
Function *chooseVersion(Function *Baseline,
                        std::type_identity_t<Function> *Avx2,
                        std::type_identity_t<Function> *Avx512) {
  using settings::HostVectors;
  static const HostVectors Widest = settings::Vectors.get();
  if (Avx512 && Widest == HostVectors::Avx512 &&
      __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return Avx512;
  if (Avx2 && Widest != HostVectors::Baseline &&
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma"))
    return Avx2;
  return Baseline;
}

} // namespace r600::card

#define R600_EXPORT(Name) static_assert(true)
#define R600_DISPATCH(Name)                                                    \
  chooseVersion(&HWY_STATIC_DISPATCH(Name), HWY_CHOOSE_AVX2(Name),             \
                HWY_CHOOSE_AVX3(Name))
#else
#define R600_EXPORT HWY_EXPORT
#define R600_DISPATCH HWY_DYNAMIC_DISPATCH
#endif

#endif // R600_CLOVER_SIMULATOR_OPS_HOSTVECTORS_H
