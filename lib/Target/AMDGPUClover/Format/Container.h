//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The records of a Mesa Clover program binary, with their reader and writer.
///
/// Integers are little-endian and unpadded. A list is a 32-bit count followed
/// by its elements.
///
///   file    = list<symbol> list<section> list<printf> u32:strings_in_buffer
///   symbol  = str:name str:attributes list<size_t>:reqd_work_group_size
///             u32:section_id u32:code_offset list<argument>
///   section = u32:id u32:type u32:size list<u8>:data
///   printf  = list<u32>:argument_sizes list<u8>:strings
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_CONTAINER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_CONTAINER_H

#include "Layout.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace llvm::clover {

/// The parameter buffer starts with the group count, the global size and the
/// group size. Alignment of the arguments is counted from here.
constexpr unsigned FirstArgumentOffset = 36;
constexpr unsigned MaxArgumentBytes = 1024;
constexpr unsigned MaxWorkGroupSize = 256;
constexpr unsigned MaxReadImages = 128;
constexpr unsigned MaxWriteImages = 8;
constexpr unsigned MaxSamplers = 16;
constexpr size_t MaxBinaryBytes = size_t(256) << 20;

enum class ArgType : uint32_t {
  Scalar,
  Constant,
  Global,
  Local,
  ReadImage,
  WriteImage,
  Sampler,
  Last = Sampler
};

constexpr StringLiteral ArgTypeNames[] = {"scalar", "constant",   "global",
                                          "local",  "read-image", "write-image",
                                          "sampler"};

enum class ArgExtension : uint32_t { Zero, Sign, Last = Sign };

/// The least that OpenCL allows a device to have.
constexpr uint32_t MaxLocalBytes = 32768;
/// As much of that as Mesa's driver lets a work-group have on Cayman.
constexpr uint32_t MesaCaymanLocalBytes = 32640;

enum class ArgSemantic : uint32_t {
  Explicit,
  WorkDimension,
  GlobalOffset,
  ImageSize,
  ImageFormat,
  ConstantBuffer,
  PrintfBuffer,
  /// Our own, and only in files of version 2: a buffer that holds each
  /// work-group's local memory beyond MesaCaymanLocalBytes.
  LocalOverflow,
  Last = LocalOverflow
};

constexpr StringLiteral ArgSemanticNames[] = {
    "explicit",     "work-dimension",  "global-offset", "image-size",
    "image-format", "constant-buffer", "printf-buffer", "local-overflow"};

enum class SectionType : uint32_t {
  Object,
  Library,
  Executable,
  ConstantData,
  GlobalData,
  LocalData,
  PrivateData,
  Last = PrivateData
};

struct ArgRecord {
  ArgType Type = ArgType::Scalar;
  /// The size that clSetKernelArg expects.
  uint32_t APISize = 4;
  /// The size in the parameter buffer.
  uint32_t TargetSize = 4;
  /// For a local pointer, this aligns its block of LDS and not its slot.
  uint32_t TargetAlign = 4;
  ArgExtension Extension = ArgExtension::Zero;
  ArgSemantic Semantic = ArgSemantic::Explicit;
};

struct SymbolRecord {
  std::string Name;
  std::string Attributes;
  /// All zero if the kernel requires no size.
  std::array<uint64_t, 3> ReqdWorkGroupSize = {};
  uint32_t SectionID = 0;
  uint32_t CodeOffset = 0;
  std::vector<ArgRecord> Args;
};

struct SectionRecord {
  uint32_t ID = 0;
  SectionType Type = SectionType::Executable;
  uint32_t Size = 0;
  /// Points into the buffer that was read.
  StringRef Data;
};

struct PrintfRecord {
  std::vector<uint32_t> ArgSizes;
  /// The format, then any string arguments; each ends in a zero byte.
  std::string Strings;
};

struct Container {
  Layout Format;
  std::vector<SymbolRecord> Symbols;
  std::vector<SectionRecord> Sections;
  std::vector<PrintfRecord> Printfs;
  uint32_t StringsInBuffer = 0;
};

/// Fails past MaxBinaryBytes.
Error checkFileSize(size_t Bytes);

/// \p File is untrusted, and must outlive the result, which has one section. No
/// field names the layout, so each is tried, newest first.
Expected<Container> readContainer(StringRef File);

std::string writeContainer(const Container &C);

/// The CRC-32 of \p File, taking the four bytes at \p Field as zero.
uint32_t computeChecksum(StringRef File, size_t Field);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_CONTAINER_H
