//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Clover's serialization rules. Each record lists its fields once, in a
/// mapFields function that serves the reader and the writer alike.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_RECORDIO_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_RECORDIO_H

#include "Container.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Endian.h"
#include <type_traits>

namespace llvm::clover {

class RecordWriter {
public:
  Layout Format;

  std::string take() { return std::move(Bytes); }

  template <typename T> void map(const char *What, const T &Value) {
    if constexpr (std::is_enum_v<T>) {
      map(What, static_cast<uint32_t>(Value));
    } else if constexpr (std::is_integral_v<T>) {
      Bytes.resize(Bytes.size() + sizeof(T));
      support::endian::write<T, endianness::little>(
          &Bytes[Bytes.size() - sizeof(T)], Value);
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      map(What, static_cast<uint32_t>(Value.size()));
      Bytes.append(Value.data(), Value.size());
    } else {
      // mapFields takes a mutable record for the sake of the reader.
      mapFields(*this, const_cast<T &>(Value));
    }
  }

  template <typename T> void mapList(const char *What, const T &List) {
    map(What, static_cast<uint32_t>(List.size()));
    for (const auto &Element : List)
      map(What, Element);
  }

private:
  std::string Bytes;
};

/// Stops at the first fault. It allocates only for elements that it has really
/// read, so a false count costs nothing.
class RecordReader {
public:
  explicit RecordReader(StringRef Bytes) : Bytes(Bytes) {}

  Layout Format;

  Error finish() {
    if (Offset != Bytes.size())
      fail(Twine(Bytes.size() - Offset) + " bytes follow the last record");
    return Fault.empty() ? Error::success() : createStringError(Fault);
  }

  template <typename T> void map(const char *What, T &Value) {
    if constexpr (std::is_enum_v<T>) {
      uint32_t Raw = 0;
      map(What, Raw);
      if (Raw <= static_cast<uint32_t>(T::Last))
        Value = static_cast<T>(Raw);
      else
        fail(Twine("unknown ") + What + " " + Twine(Raw));
    } else if constexpr (std::is_integral_v<T>) {
      StringRef Raw = take(What, sizeof(T));
      if (!Raw.empty())
        Value = support::endian::read<T, endianness::little>(Raw.data());
    } else if constexpr (std::is_convertible_v<T, StringRef>) {
      uint32_t Size = 0;
      map(What, Size);
      Value = T(take(What, Size));
    } else {
      mapFields(*this, Value);
    }
  }

  template <typename T> void mapList(const char *What, std::vector<T> &List) {
    uint32_t Count = 0;
    map(What, Count);
    for (; Count != 0 && Fault.empty(); --Count)
      map(What, List.emplace_back());
  }

  template <typename T, size_t N>
  void mapList(const char *What, std::array<T, N> &List) {
    uint32_t Count = 0;
    map(What, Count);
    if (Count != N)
      fail(Twine(What) + " has " + Twine(Count) + " entries, not " + Twine(N));
    for (T &Element : List)
      map(What, Element);
  }

private:
  StringRef take(const char *What, size_t Size) {
    if (Size > Bytes.size() - Offset)
      fail(Twine("the data ends inside the ") + What);
    if (!Fault.empty())
      return {};
    Offset += Size;
    return Bytes.substr(Offset - Size, Size);
  }

  void fail(const Twine &Message) {
    if (Fault.empty())
      Fault = (Message + " at byte " + Twine(Offset)).str();
  }

  StringRef Bytes;
  size_t Offset = 0;
  std::string Fault;
};

/// Before 21.1, 3D images had numbers of their own.
enum class OldArgType : uint32_t {
  ReadVolume = 6,
  WriteVolume,
  Sampler,
  Last = Sampler
};

template <typename IO> void mapArgType(IO &Stream, ArgType &Type) {
  if (Stream.Format.has(Layout::MergedImageTypes))
    return Stream.map("argument type", Type);
  auto Old = Type == ArgType::Sampler ? OldArgType::Sampler : OldArgType(Type);
  Stream.map("argument type", Old);
  if constexpr (std::is_same_v<IO, RecordReader>)
    Type = ArgType(uint32_t(Old) - (Old >= OldArgType::ReadVolume ? 2 : 0));
}

template <typename IO>
void mapHostWords(IO &Stream, const char *What,
                  std::array<uint64_t, 3> &Words) {
  if (Stream.Format.HostWordBytes == 8)
    return Stream.mapList(What, Words);
  std::array<uint32_t, 3> Narrow;
  copy(Words, Narrow.begin());
  Stream.mapList(What, Narrow);
  if constexpr (std::is_same_v<IO, RecordReader>)
    copy(Narrow, Words.begin());
}

template <typename IO> void mapFields(IO &Stream, ArgRecord &Arg) {
  mapArgType(Stream, Arg.Type);
  Stream.map("argument size", Arg.APISize);
  Stream.map("argument size", Arg.TargetSize);
  Stream.map("argument alignment", Arg.TargetAlign);
  Stream.map("argument extension", Arg.Extension);
  Stream.map("argument semantic", Arg.Semantic);
}

template <typename IO> void mapFields(IO &Stream, SymbolRecord &Symbol) {
  Stream.map("kernel name", Symbol.Name);
  if (Stream.Format.has(Layout::SymbolAttributes)) {
    Stream.map("kernel attributes", Symbol.Attributes);
    mapHostWords(Stream, "required work-group size", Symbol.ReqdWorkGroupSize);
  }
  Stream.map("section id", Symbol.SectionID);
  Stream.map("code offset", Symbol.CodeOffset);
  Stream.mapList("argument list", Symbol.Args);
}

template <typename IO> void mapFields(IO &Stream, PrintfRecord &Printf) {
  Stream.mapList("printf argument sizes", Printf.ArgSizes);
  Stream.map("printf strings", Printf.Strings);
}

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_RECORDIO_H
