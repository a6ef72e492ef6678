// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// All R600_CLOVER_ variables. docs/runtime.md says what they mean.

#ifndef R600_CLOVER_RUNTIME_CARD_SETTINGS_H
#define R600_CLOVER_RUNTIME_CARD_SETTINGS_H

#include "card/Options.h"

namespace r600::card {

/// The widest of the vectors of x86 that the card may use.
enum class HostVectors : uint8_t { Avx512, Avx2, Baseline };

struct Settings {
  std::string_view Device, Cache, Clang, Streams, Profile;
  bool Log, Verify;

  static Settings read();
  /// These throw std::invalid_argument.
  static HostVectors readHostVectors();
  static Options readCardOptions();
};

} // namespace r600::card

#endif // R600_CLOVER_RUNTIME_CARD_SETTINGS_H
