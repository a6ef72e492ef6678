// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// How we behave in a process that belongs to the application.

#ifndef R600_CLOVER_RUNTIME_COMMON_PROCESS_H
#define R600_CLOVER_RUNTIME_COMMON_PROCESS_H

#include "common/Settings.h"
#include <csignal>
#include <cstdio>
#include <dlfcn.h>
#include <filesystem>
#include <link.h>

namespace r600 {

/// Writes a line to standard error, if it is urgent or the log is on.
inline void log(const std::string &Text, bool IsUrgent = false) {
  // It must not throw, even if the setting is wrong.
  if (IsUrgent || settings::Text{settings::Log.Name}.get() == "1")
    std::fprintf(stderr, "r600-clover: %s\n", Text.c_str());
}

/// Each of our threads does this first: signals are for the application's.
inline void blockSignals() {
  sigset_t All;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, nullptr);
}

/// The folder with our bin and lib, one of which has the file with this code.
inline std::filesystem::path findInstallation() {
  Dl_info Info;
  link_map *Module = nullptr;
  dladdr1(reinterpret_cast<void *>(&findInstallation), &Info,
          reinterpret_cast<void **>(&Module), RTLD_DL_LINKMAP);
  const char *Self = *Module->l_name ? Module->l_name : "/proc/self/exe";
  std::error_code Ignored;
  return std::filesystem::canonical(Self, Ignored).parent_path().parent_path();
}

} // namespace r600

#endif // R600_CLOVER_RUNTIME_COMMON_PROCESS_H
