// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Formats printf records by the rules of OpenCL C.

#include "objects/Printf.h"
#include "AMDGPUClover/ISA/Support.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"
#include <bit>
#include <cstring>

using namespace llvm;
using namespace llvm::support::endian;

namespace r600::opencl {

namespace {

struct Conversion {
  /// The percent sign, flags, width and precision, as C takes them.
  std::string Prefix;
  unsigned Elements = 1;
  StringRef Length;
  char Letter = 0;
};

} // namespace

/// Takes a conversion from just after its percent sign.
static std::optional<Conversion> takeConversion(StringRef &Format) {
  constexpr size_t MaxDigits = 5;
  Conversion C;
  StringRef Rest = Format.ltrim("-+ #0");
  for (StringRef Mark : {"", "."}) {
    size_t Digits =
        Rest.consume_front(Mark) ? Rest.take_while(isDigit).size() : 0;
    if (Digits > MaxDigits)
      return std::nullopt;
    Rest = Rest.drop_front(Digits);
  }
  C.Prefix = "%" + Format.drop_back(Rest.size()).str();
  if (Rest.consume_front("v") && (Rest.consumeInteger(10, C.Elements) ||
                                  C.Elements < 2 || C.Elements > 16))
    return std::nullopt;
  C.Length = Rest.take_front(Rest.find_first_not_of("hl"));
  Rest = Rest.drop_front(C.Length.size());
  if (Rest.empty() || !StringRef("diouxXfFeEgGaAcsp").contains(Rest.front()))
    return std::nullopt;
  C.Letter = Rest.front();
  Format = Rest.drop_front();
  return C;
}

static std::string formatElement(const Conversion &C,
                                 std::span<const uint8_t> Bytes,
                                 StringRef Strings) {
  uint64_t Raw = 0;
  std::memcpy(&Raw, Bytes.data(), std::min(Bytes.size(), sizeof(Raw)));
  auto Print = [&](const char *Length, auto Value) {
    return format((C.Prefix + Length + C.Letter).c_str(), Value);
  };
  unsigned Bits = C.Length == "hh"  ? 8
                  : C.Length == "h" ? 16
                  : C.Length == "l" ? 64
                                    : 32;
  Bits = std::clamp<unsigned>(Bytes.size() * 8, 1, Bits);

  switch (C.Letter) {
  case 'c':
    return Print("", int(uint8_t(Raw)));
  case 's':
    return Print("", Strings.substr(Raw).str().c_str());
  case 'p':
    return format((C.Prefix + 's').c_str(), format("0x%lx", Raw).c_str());
  case 'd':
  case 'i':
    return Print("l", SignExtend64(Raw, Bits));
  case 'o':
  case 'u':
  case 'x':
  case 'X':
    return Print("l", Raw & maskTrailingOnes<uint64_t>(Bits));
  default:
    return Print("", Bytes.size() == 8 ? std::bit_cast<double>(Raw)
                                       : std::bit_cast<float>(uint32_t(Raw)));
  }
}

static void formatRecord(const clover::PrintfRecord &Record,
                         std::span<const uint8_t> Arguments,
                         std::string &Text) {
  StringRef Format = Record.Strings.c_str();
  for (size_t Next = 0; !Format.empty();) {
    StringRef Plain = Format.take_front(Format.find('%'));
    Text += Plain;
    Format = Format.drop_front(Plain.size());
    if (!Format.consume_front("%"))
      return;
    std::optional<Conversion> C;
    if (!Format.consume_front("%") && Next != Record.ArgSizes.size())
      C = takeConversion(Format);
    if (!C) {
      Text += '%';
      continue;
    }
    size_t Size = Record.ArgSizes[Next++];
    size_t ElementBytes = Size / (C->Elements == 3 ? 4 : C->Elements);
    for (unsigned I = 0; I != C->Elements; ++I)
      Text +=
          (I == 0 ? "" : ",") +
          formatElement(*C, Arguments.subspan(I * ElementBytes, ElementBytes),
                        Record.Strings);
    Arguments = Arguments.subspan(alignUp(Size, 4));
  }
}

std::string formatPrintfBuffer(std::span<const uint8_t> Rest,
                               std::span<const clover::PrintfRecord> Formats) {
  std::string Text;
  // The record that did not fit has the number 0.
  while (Rest.size() >= 4 && read32le(Rest.data()) - 1 < Formats.size()) {
    const clover::PrintfRecord &Record = Formats[read32le(Rest.data()) - 1];
    uint64_t Bytes = 4;
    for (uint32_t Size : Record.ArgSizes)
      Bytes += alignUp(Size, 4);
    if (Bytes > Rest.size())
      break;
    formatRecord(Record, Rest.subspan(4), Text);
    Rest = Rest.subspan(Bytes);
  }
  return Text;
}

} // namespace r600::opencl
