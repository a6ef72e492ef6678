// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Every environment variable that the runtime or the simulator reads.
/// docs/runtime.md has the same list for users.

#ifndef R600_CLOVER_RUNTIME_COMMON_SETTINGS_H
#define R600_CLOVER_RUNTIME_COMMON_SETTINGS_H

#include "llvm/ADT/StringRef.h"

namespace r600::settings {

// An empty value counts as none. Reading a wrong one throws
// std::invalid_argument, with the right ones in its message.

struct Text {
  std::string get() const;
  const char *Name;
};

/// From 0, which is the default, to Largest.
template <typename T> struct Number {
  T get() const;
  const char *Name;
  T Largest;
};

/// Words that are separated by commas.
struct Words {
  unsigned find(llvm::StringRef Word) const;
  /// Takes a list of them, and returns a bit for each.
  uint32_t getSet() const;
  const char *Name;
  llvm::StringRef Known;
};

/// One word for each value of \p T. The first is the default.
template <typename T> struct Choice : Words {
  T get() const { return T(find(Text{Name}.get())); }
};

/// "drm", "software" or a chip. By default all Radeons, or else the simulator.
constexpr Text Device{"R600_CLOVER_DEVICE"};
/// The program cache's folder, or "off". By default in the user's cache.
constexpr Text Cache{"R600_CLOVER_CACHE"};
/// The compiler. By default the one that is installed beside the runtime.
constexpr Text Clang{"R600_CLOVER_CLANG"};
/// Options that each build and each compilation get after their own.
constexpr Text Options{"R600_CLOVER_OPTIONS"};
enum class Logging : uint8_t { Urgent, Reasons, Quiet };
/// Whether the reason for each error goes to standard error. With "quiet", not
/// even the notice does that the simulator answers in a Radeon's place.
constexpr Choice<Logging> Log{{"R600_CLOVER_LOG", "0, 1, quiet"}};
/// Whether a build fails if its code breaks any rule.
constexpr Choice<bool> Verify{{"R600_CLOVER_VERIFY", "0, 1"}};

// The rest are the simulator's.

enum class Checking : uint8_t { Off, All, Code };
/// Which way, by magnitude, the instructions go that only approximate.
enum class Rounding : uint8_t { Nearest, Down, Up };
enum class HostVectors : uint8_t { Avx512, Avx2, Baseline };

/// Whether it looks for a kernel's mistakes, or only for those of its code.
constexpr Choice<Checking> Check{{"R600_CLOVER_CHECK", "0, 1, code"}};
/// Kernels that checking passes over: names with * and ?, between commas.
constexpr Text Unchecked{"R600_CLOVER_UNCHECKED"};
/// Decides how wavefronts take turns in checking mode.
constexpr Number<uint32_t> Seed{"R600_CLOVER_SEED", UINT32_MAX};
constexpr Choice<Rounding> Approximations{
    {"R600_CLOVER_ROUNDING", "nearest, down, up"}};
/// The widest vectors of an x86 host that it may use.
constexpr Choice<HostVectors> Vectors{
    {"R600_CLOVER_VECTORS", "avx512, avx2, baseline"}};
/// The guesses that it is to make the other way, in the order of card::Guess.
constexpr Words Quirks{"R600_CLOVER_OTHERWISE",
                       "buffer-ends, own-scratch, filter-bits, wide-shifts, "
                       "half-rounding, index-wrap"};
/// The seconds after which a launch is stopped. 0 is never.
constexpr Number<double> Timeout{"R600_CLOVER_TIMEOUT", 1e6};
/// 0 is one thread for each core.
constexpr Number<uint32_t> Threads{"R600_CLOVER_THREADS", 256};
/// A file for each launch's counts of opcodes and estimated time.
constexpr Text Counters{"R600_CLOVER_COUNTERS"};
/// The folder in which clover-prof collects its records.
constexpr Text Profile{"R600_CLOVER_PROFILE"};
/// The start of the name of a file for all command streams.
constexpr Text Streams{"R600_CLOVER_STREAMS"};
/// The machine that clover-vgpu makes up. Only that command sets it.
constexpr Text Vgpu{"CLOVER_VGPU"};

} // namespace r600::settings

#endif // R600_CLOVER_RUNTIME_COMMON_SETTINGS_H
