// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What each of our threads does first.

#ifndef R600_CLOVER_RUNTIME_CARD_SIGNALS_H
#define R600_CLOVER_RUNTIME_CARD_SIGNALS_H

#include <csignal>

namespace r600::card {

/// The application's signals are for its own threads.
inline void blockSignals() {
  sigset_t All;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, nullptr);
}

} // namespace r600::card

#endif // R600_CLOVER_RUNTIME_CARD_SIGNALS_H
