//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads and writes the metadata section.
//
//===----------------------------------------------------------------------===//

#include "Metadata.h"
#include "RecordIO.h"
#include "llvm/ADT/StringExtras.h"

namespace llvm::clover {

template <typename IO> static void mapFields(IO &Stream, SourceArg &Arg) {
  Stream.map("argument name", Arg.Name);
  Stream.map("argument type name", Arg.TypeName);
  Stream.map("argument type name", Arg.BaseTypeName);
  Stream.map("argument qualifiers", Arg.Qualifiers);
  Stream.map("argument access", Arg.Access);
  Stream.map("address space", Arg.Space);
}

template <typename IO>
static void mapFields(IO &Stream, KernelMetadata &Kernel) {
  Stream.map("kernel", Kernel.Symbol);
  Stream.mapList("source argument list", Kernel.SourceArgs);
  Stream.mapList("sampler list", Kernel.Samplers);
  Stream.map("local argument base", Kernel.LocalArgBase);
  Stream.map("driver features", Kernel.Needs);
}

template <typename IO> static void mapBody(IO &Stream, Metadata &M) {
  uint32_t Checksum = 0;
  Stream.map("checksum", Checksum);
  Stream.mapList("kernel list", M.Kernels);
  Stream.mapList("printf list", M.Printfs);
  if (M.Version >= 2)
    for (KernelMetadata &Kernel : M.Kernels)
      Stream.mapList("buffer use list", Kernel.BufferUses);
}

Error checkVersion(uint32_t Version) {
  if (Version >= 1 && Version <= MetadataVersion)
    return Error::success();
  return createStringError("the file has format version " + Twine(Version) +
                           ", and this release reads versions 1 to " +
                           Twine(MetadataVersion));
}

Expected<Metadata> readMetadata(StringRef Section) {
  RecordReader Reader(Section);
  Metadata M;
  M.Version = 0;
  Reader.map("version", M.Version);
  if (Error E = checkVersion(M.Version))
    return std::move(E);
  mapBody(Reader, M);
  if (Error E = Reader.finish())
    return createStringError("in " + MetadataSectionName + ", " +
                             toString(std::move(E)));
  return M;
}

std::string writeMetadata(const Metadata &M) {
  RecordWriter Writer;
  Writer.map("version", M.Version);
  mapBody(Writer, const_cast<Metadata &>(M));
  return Writer.take();
}

std::string describeDriverFeatures(uint32_t Features) {
  static constexpr std::pair<DriverFeature, StringLiteral> Names[] = {
      {NeedsScratch, "scratch memory"},
      {NeedsAtomicReturn, "results of global atomics"},
      {NeedsImages, "images"},
      {NeedsPrintf, "printf"},
      {NeedsLargerChip, "more than the chip has"},
      {NeedsAllLocalMemory, "the last 128 bytes of local memory"},
      {NeedsProbes, "probes"},
      {NeedsUncachedReads, "reads past the cache"},
      {NeedsSmallGroups, "small work-groups"}};
  SmallVector<StringRef, 4> Present;
  for (auto [Feature, Name] : Names)
    if (Features & Feature)
      Present.push_back(Name);
  return join(Present, ", ");
}

} // namespace llvm::clover
