// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Compiled programs on disk. Any trouble with it costs only a compilation.

#ifndef R600_CLOVER_RUNTIME_COMPILER_PROGRAMCACHE_H
#define R600_CLOVER_RUNTIME_COMPILER_PROGRAMCACHE_H

#include "compiler/Compiler.h"
#include <filesystem>
#include <span>

namespace r600::opencl {

class ProgramCache {
public:
  explicit ProgramCache(std::filesystem::path Folder,
                        uintmax_t Limit = 256 << 20)
      : Folder(std::move(Folder)), Limit(Limit) {}

  /// Follows R600_CLOVER_CACHE. There is none if that is "off".
  static std::optional<ProgramCache> fromEnvironment();
  static std::string makeKey(std::span<const std::string_view> Inputs);

  std::optional<CompileResult> load(const std::string &Key) const;
  void store(const std::string &Key, const CompileResult &Result) const;

private:
  void evict() const;

  std::filesystem::path Folder;
  uintmax_t Limit;
};

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_COMPILER_PROGRAMCACHE_H
