//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What Clover's records lack. It travels in a section of the inner ELF, which
/// Mesa ignores, and is also how code generation passes the records to the
/// object writer.
///
///   section = u32:version u32:checksum list<kernel> list<printf>
///   kernel  = symbol list<source_argument> list<u32>:samplers
///             u32:local_argument_base u32:needs
///   source_argument = str:name str:type str:base_type str:qualifiers
///                     str:access u32:space
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_METADATA_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_METADATA_H

#include "Container.h"

namespace llvm::clover {

constexpr StringLiteral MetadataSectionName = ".AMDGPU.clover";
constexpr uint32_t MetadataVersion = 3;
/// Where the section keeps the CRC-32 of the whole binary.
constexpr size_t ChecksumOffset = 4;

/// Numbered as in Clang's kernel_arg_addr_space metadata.
enum class AddressSpace : uint32_t {
  Private,
  Global,
  Constant,
  Local,
  Last = Local
};

/// What a kernel needs of the driver, beyond what Mesa's launch sets up.
enum DriverFeature : uint32_t {
  NeedsScratch = 1 << 0,
  NeedsAtomicReturn = 1 << 1,
  NeedsImages = 1 << 2,
  NeedsPrintf = 1 << 3,
  /// The kernel is past a limit. It has its records but no code, and no driver
  /// may launch it.
  NeedsLargerChip = 1 << 4,
  /// On Cayman, more than MesaCaymanLocalBytes.
  NeedsAllLocalMemory = 1 << 5,
  /// Only the software card can run it.
  NeedsProbes = 1 << 6,
  /// It may read its own writes to global memory.
  NeedsUncachedReads = 1 << 7,
  /// The driver must refuse a work-group that its registers or stack exclude.
  NeedsSmallGroups = 1 << 8,
  AllDriverFeatures = (1 << 9) - 1
};

/// Returns a list such as "scratch memory, images".
std::string describeDriverFeatures(uint32_t Features);

enum BufferUse : uint32_t {
  BufferWritten = 1 << 0,
  /// A read of it may come after a write to another buffer.
  BufferReadLate = 1 << 1,
  /// A read of it may come after a write to it. Such a fetch has a mark.
  BufferReread = 1 << 2
};

/// An explicit argument as the source declares it.
struct SourceArg {
  std::string Name;
  std::string TypeName;
  /// The same without typedefs.
  std::string BaseTypeName;
  /// Any of "const", "restrict" and "volatile", separated by spaces.
  std::string Qualifiers;
  /// "read_only", "write_only" or "none".
  std::string Access;
  AddressSpace Space = AddressSpace::Private;
};

struct KernelMetadata {
  SymbolRecord Symbol;
  std::vector<SourceArg> SourceArgs;
  /// The CLK_ flags of each sampler literal. They take the sampler slots after
  /// those of the arguments.
  std::vector<uint32_t> Samplers;
  /// The code adds this to each local pointer argument.
  uint32_t LocalArgBase = 0;
  /// A set of DriverFeature.
  uint32_t Needs = 0;
  /// A set of BufferUse for each explicit argument. Version 1 has none.
  std::vector<uint32_t> BufferUses;

  uint32_t getBufferUse(size_t Argument) const {
    return Argument < BufferUses.size() ? BufferUses[Argument]
                                        : BufferWritten | BufferReadLate;
  }

  /// A file of version 2 may hold a second copy of a kernel, which takes a
  /// LocalOverflow argument. It is never launched, and a program never sees it.
  bool isOverflowVariant() const {
    return StringRef(Symbol.Name).ends_with(".overflow");
  }
};

struct Metadata {
  uint32_t Version = MetadataVersion;
  std::vector<KernelMetadata> Kernels;
  std::vector<PrintfRecord> Printfs;
};

/// Fails for a version that this release cannot read.
Error checkVersion(uint32_t Version);

Expected<Metadata> readMetadata(StringRef Section);

/// Leaves the checksum zero.
std::string writeMetadata(const Metadata &M);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_METADATA_H
