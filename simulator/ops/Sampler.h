// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Texture addressing and filtering.

#ifndef R600_CLOVER_SIMULATOR_OPS_SAMPLER_H
#define R600_CLOVER_SIMULATOR_OPS_SAMPLER_H

#include "hardware/Pm4.h"
#include "simulator/ops/Surface.h"

namespace r600::card {

struct Sampler {
  std::array<pm4::sampler::ClampValue, 3> Clamp = {};
  pm4::sampler::BorderValue Border = pm4::sampler::TransparentBlack;
  bool Linear = false;
  /// Whether a point sample cuts its coordinates off instead of rounding them
  /// to the unit's fixed-point precision first.
  bool Truncate = false;
  /// The bits of a fraction that reach the filter.
  uint8_t WeightMask = 0xFF;
};

/// \p At holds floating-point coordinates, then the layer of an array.
Texel sample(const Surface &Image, const Sampler &S, const isa::FetchInst &F,
             const Texel &At);

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_OPS_SAMPLER_H
