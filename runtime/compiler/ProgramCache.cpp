// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Stores each program in a file of its own: a digest, the log, a zero byte and
/// the binary.

#include "compiler/ProgramCache.h"
#include "common/Settings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <algorithm>

namespace r600::opencl {

namespace fs = std::filesystem;

/// The folder may be the user's own, so only files named like this are ours.
constexpr std::string_view Prefix = "program-";

std::optional<ProgramCache> ProgramCache::fromEnvironment() {
  std::string Setting = settings::Cache.get();
  if (Setting == "off")
    return std::nullopt;
  if (!Setting.empty())
    return ProgramCache(Setting);
  llvm::SmallString<128> Base;
  if (!llvm::sys::path::cache_directory(Base) ||
      !llvm::sys::path::is_absolute(Base))
    return std::nullopt;
  return ProgramCache(fs::path(Base.str().str()) / "r600-clover/programs");
}

std::string ProgramCache::makeKey(std::span<const std::string_view> Inputs) {
  llvm::BLAKE3 Hash;
  for (std::string_view Input : Inputs) {
    Hash.update(std::to_string(Input.size()) + ":");
    Hash.update(Input);
  }
  return std::string(Prefix) +
         llvm::toHex(Hash.final<20>(), /*LowerCase=*/true);
}

static std::string digest(std::string_view Key, std::string_view Body) {
  return ProgramCache::makeKey(std::array{Key, Body});
}

std::optional<CompileResult> ProgramCache::load(const std::string &Key) const {
  fs::path Path = Folder / Key;
  std::error_code Ignored;
  if (fs::file_size(Path, Ignored) > Limit)
    return std::nullopt;
  auto File = llvm::MemoryBuffer::getFile(Path.native(), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false,
                                          /*IsVolatile=*/true);
  if (!File)
    return std::nullopt;
  llvm::StringRef Body = (*File)->getBuffer().substr(Key.size());
  if (!(*File)->getBuffer().starts_with(digest(Key, Body)))
    return std::nullopt;
  fs::last_write_time(Path, fs::file_time_type::clock::now(), Ignored);
  auto [Log, Binary] = Body.split('\0');
  return CompileResult{Binary.str(), Log.str()};
}

void ProgramCache::store(const std::string &Key,
                         const CompileResult &Result) const {
  std::error_code Failure;
  fs::create_directories(Folder, Failure);
  int Fd = -1;
  llvm::SmallString<128> Partial;
  if (llvm::sys::fs::createUniqueFile((Folder / Key).native() + ".%%%%%%%%", Fd,
                                      Partial))
    return;

  std::string Body =
      Result.Log.substr(0, Result.Log.find('\0')) + '\0' + Result.Binary;
  llvm::raw_fd_ostream Stream(Fd, /*shouldClose=*/true);
  Stream << digest(Key, Body) << Body;
  Stream.close();
  Failure = Stream.error();
  Stream.clear_error();
  if (Failure || llvm::sys::fs::rename(Partial, (Folder / Key).native()))
    fs::remove(Partial.c_str(), Failure);
  evict();
}

/// Removes the entries that were used longest ago.
void ProgramCache::evict() const {
  // Counting each file as at least this much bounds their number too.
  constexpr uintmax_t LeastBytes = 64 << 10;
  std::vector<std::tuple<fs::file_time_type, uintmax_t, fs::path>> Entries;
  std::error_code Failure;
  for (fs::directory_iterator It(Folder, Failure);
       !Failure && It != fs::directory_iterator(); It.increment(Failure)) {
    std::error_code Vanished;
    uintmax_t Bytes = It->file_size(Vanished);
    if (!Vanished && It->path().stem().native().starts_with(Prefix) &&
        It->path().stem().native().size() == Prefix.size() + 40)
      Entries.emplace_back(It->last_write_time(Vanished),
                           std::max(Bytes, LeastBytes), It->path());
  }
  std::ranges::sort(Entries, std::greater());
  uintmax_t Total = 0;
  for (const auto &[Time, Bytes, Path] : Entries) {
    Total += Bytes;
    if (Total > Limit)
      fs::remove(Path, Failure);
  }
}

} // namespace r600::opencl
