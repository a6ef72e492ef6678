//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The chips of r600-clover, and what Clang's driver tells the backend.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TARGETPARSER_CLOVERTARGETPARSER_H
#define LLVM_TARGETPARSER_CLOVERTARGETPARSER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {

class Triple;

namespace clover {

/// What one work-item can have.
constexpr unsigned MaxGPRs = 124;

/// An Evergreen or Northern Islands chip.
struct Chip {
  enum Feature : unsigned {
    /// Four ALU slots, and no transcendental one.
    Cayman = 1 << 0,
    /// Fused multiply-add and double precision.
    Fp64 = 1 << 1,
    Wave32 = 1 << 2,
    /// ALU_PUSH_BEFORE fails near the end of a stack entry.
    PushErratum = 1 << 3,
    /// 256 stack entries, not 512.
    SmallStack = 1 << 4,
    TwoEngines = 1 << 5,
    NoVertexCache = 1 << 6,
    /// It shares a die and its memory with the host's processor.
    Apu = 1 << 7,
  };

  struct Board {
    unsigned Simds;
    unsigned Megahertz;
    unsigned VramMebibytes;
    unsigned MemoryChannels;
    double GigabytesPerSecond;
    unsigned LdsBanks;
  };

  const char *Name;
  /// The chip that a binary for this one names, and its number in the ELF.
  const char *CodeName;
  uint32_t ELFMachine;
  /// What AMD's own driver and compiler call it.
  const char *AMDName;
  unsigned Features;
  ArrayRef<uint16_t> PciIds;
  /// What the software card says of itself.
  Board Typical;

  bool has(Feature F) const { return Features & F; }
  unsigned waveSize() const { return has(Wave32) ? 32 : 64; }
  unsigned engines() const { return has(TwoEngines) ? 2 : 1; }
  unsigned maxLdsDwords() const { return 8192; }
  /// How many pushes fit into the stack space that one loop takes.
  unsigned stackEntrySize() const { return has(Wave32) ? 8 : 4; }
  unsigned stackEntries() const { return has(SmallStack) ? 256 : 512; }

  /// All wavefronts of a work-group share the registers and the stack of one
  /// SIMD. Returns how many work-items fit there.
  unsigned maxGroupSize(unsigned Gprs, unsigned StackEntries) const;
  /// The same with Mesa's driver, which keeps some registers back.
  unsigned maxGroupSizeUnderMesa(unsigned Gprs, unsigned StackEntries) const;
  /// The registers that each of \p Items can have, with either driver.
  unsigned gprBudget(unsigned Items) const;

  /// Whether code compiled for \p Other is right on this chip.
  bool canRunCodeFor(const Chip &Other) const;

  /// The archive of the built-ins, from Clang's resource directory.
  StringRef builtinsFile() const;
};

constexpr StringLiteral DefaultChip = "cypress";

ArrayRef<Chip> allChips();
const Chip *findChip(StringRef Name);
const Chip *findChipByPciId(uint32_t Id);
/// For code that goes on after checkTarget has refused \p Name.
const Chip &findChipOrDefault(StringRef Name);

/// Says that \p Name is no chip, and lists those there are.
std::string describeUnknownChip(StringRef Name);

/// Explains what is wrong with a triple whose vendor is Clover, or with a chip.
Error checkTarget(const Triple &TT, StringRef ChipName);

/// Splits at commas, and names each chip once. "all" is every chip, with the
/// default first.
SmallVector<StringRef> parseChipList(StringRef List);

/// The driver's options reach the backend as these function attributes.
namespace option {

// These stay with a compiled object.

/// -cl-fp32-correctly-rounded-divide-sqrt
constexpr StringLiteral RoundCorrectly = "clover-rounded-divide-sqrt";
/// -fsanitize=
constexpr StringLiteral Sanitize = "clover-sanitize";

// These are about one run of the backend, so a link drops those of its inputs.

/// -nostdlib
constexpr StringLiteral NoBuiltins = "clover-nostdlib";
/// -Wno-error=clover-limits
constexpr StringLiteral KeepGoing = "clover-keep-going";
/// -flto-jobs=N
constexpr StringLiteral Threads = "clover-threads";
/// A list with the NAME of each -Wno-clover-NAME, and with "source" if the
/// plugin has warned about what the source shows.
constexpr StringLiteral NoWarnings = "clover-no-warnings";

constexpr StringLiteral ForOneRun[] = {NoBuiltins, KeepGoing, Threads,
                                       NoWarnings};

} // namespace option
} // namespace clover
} // namespace llvm

#endif // LLVM_TARGETPARSER_CLOVERTARGETPARSER_H
