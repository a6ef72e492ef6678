// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Parses, generates, prints and saves typed data.

#include "Values.h"
#include "DataFiles.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Regex.h"
#include <charconv>
#include <cmath>

using namespace llvm;

namespace r600::tools {

ValueType ValueType::parse(StringRef Name) {
  static const Regex Pattern(
      "^(u?)(char|short|int|long|half|float|double)"
      "( __attribute__\\(\\(ext_vector_type\\()?([0-9]{0,2})\\)*\\*?$");
  SmallVector<StringRef, 5> Parts;
  if (!Pattern.match(Name, &Parts))
    return {};
  ValueType T;
  T.Kind = is_contained({"half", "float", "double"}, Parts[2]) ? 'f'
           : Parts[1].empty()                                  ? 'i'
                                                               : 'u';
  T.Bytes = StringSwitch<unsigned>(Parts[2])
                .Case("char", 1)
                .Cases({"short", "half"}, 2)
                .Cases({"int", "float"}, 4)
                .Default(8);
  Parts[4].getAsInteger(10, T.Lanes);
  T.Lanes = std::max(T.Lanes, 1U);
  return T;
}

static const fltSemantics &semanticsOf(ValueType T) {
  return T.Bytes == 2   ? APFloat::IEEEhalf()
         : T.Bytes == 4 ? APFloat::IEEEsingle()
                        : APFloat::IEEEdouble();
}

Expected<uint64_t> parseBits(StringRef Text, ValueType T) {
  Text = Text.trim();
  if (T.Kind == 'f') {
    APFloat Value(semanticsOf(T));
    if (!errorToBool(Value.convertFromString(Text, APFloat::rmNearestTiesToEven)
                         .takeError()))
      return Value.bitcastToAPInt().getZExtValue();
    return createStringError("'" + Text + "' is not a number");
  }
  // Hexadecimal gives the bits, whatever the sign of the type.
  bool IsHex = Text.starts_with_insensitive("0x");
  unsigned Bits = T.Bytes * 8;
  uint64_t Unsigned = 0;
  int64_t Signed = 0;
  if (IsHex || T.Kind == 'u') {
    if (!Text.getAsInteger(IsHex ? 0 : 10, Unsigned) && isUIntN(Bits, Unsigned))
      return Unsigned;
  } else if (!Text.getAsInteger(10, Signed) && isIntN(Bits, Signed)) {
    return Signed;
  }
  // NumPy and spreadsheets write whole numbers as 1.0e+00.
  if (double Real = 0; !IsHex && Text.find_first_of(".eE") != StringRef::npos &&
                       !Text.getAsDouble(Real) && std::abs(Real) <= 0x1p53 &&
                       Real == std::trunc(Real))
    return parseBits(itostr(int64_t(Real)), T);
  return createStringError("'" + Text + "' is not " +
                           (T.Kind == 'u' ? "an unsigned" : "a signed") +
                           " integer of " + Twine(Bits) + " bits");
}

static uint64_t toBits(double Number, ValueType T) {
  if (T.Kind != 'f')
    return int64_t(Number);
  APFloat Value(Number);
  bool IsInexact = false;
  Value.convert(semanticsOf(T), APFloat::rmNearestTiesToEven, &IsInexact);
  return Value.bitcastToAPInt().getZExtValue();
}

Expected<std::string> generate(uint64_t Count, ValueType T,
                               function_ref<uint64_t(size_t)> Lane) {
  if (Count == 0 || Count > MaxDataBytes / T.elementBytes())
    return createStringError("the data must take from 1 byte to 1 GiB");
  std::string Data(Count * T.elementBytes(), '\0');
  for (size_t I = 0; I != Count * T.Lanes; ++I) {
    uint64_t Bits = Lane(I);
    std::memcpy(
        &Data[(I / T.Lanes * T.elementBytes()) + (I % T.Lanes * T.Bytes)],
        &Bits, T.Bytes);
  }
  return Data;
}

Expected<std::string> packValues(ArrayRef<uint64_t> Values, ValueType T) {
  if (Values.size() % T.Lanes != 0)
    return createStringError(Twine(Values.size()) +
                             " numbers do not make whole vectors of " +
                             Twine(T.Lanes));
  return generate(Values.size() / T.Lanes, T,
                  [&](size_t I) { return Values[I]; });
}

/// Without a \p Count, the list gives each element once.
static Expected<std::string>
repeatList(StringRef List, std::optional<uint64_t> Count, ValueType T) {
  std::vector<uint64_t> Values;
  for (StringRef Item : split(List, ','))
    if (Error E = parseBits(Item, T).moveInto(Values.emplace_back()))
      return E;
  if (!Count)
    return packValues(Values, T);
  return generate(*Count, T,
                  [&](size_t I) { return Values[I % Values.size()]; });
}

static Expected<std::string> makeRange(uint64_t Count, StringRef Rest,
                                       ValueType T) {
  auto [StartText, StepText] = Rest.split(':');
  double Start = 0;
  double Step = 1;
  if ((!StartText.empty() && StartText.getAsDouble(Start)) ||
      (!StepText.empty() && StepText.getAsDouble(Step)))
    return createStringError("expected range:COUNT[:START[:STEP]]");
  if (T.Kind != 'f' &&
      !(std::abs(Start) + (std::abs(Step) * double(Count) * T.Lanes) <= 0x1p53))
    return createStringError("a range of integers must stay within 2^53");
  for (double End : {Start, Start + (Step * ((double(Count) * T.Lanes) - 1))})
    if (T.Kind != 'f' && Count != 0 &&
        !(T.Kind == 'u' ? End > -1 && isUIntN(T.Bytes * 8, int64_t(End))
                        : isIntN(T.Bytes * 8, int64_t(End))))
      return createStringError("the range reaches " + Twine(int64_t(End)) +
                               ", which the argument's type cannot hold");
  return generate(Count, T, [&](size_t I) {
    return toBits(Start + (Step * double(I)), T);
  });
}

Expected<std::string> makeData(StringRef Spec, ValueType T) {
  if (Spec.consume_front("raw:"))
    return loadRawData(Spec, T);
  if (Spec.consume_front("file:") || hasDataExtension(Spec))
    return loadData(Spec, T);
  auto [Generator, Parameters] = Spec.split(':');
  if (Generator == Spec)
    return repeatList(Spec, std::nullopt, T);
  auto [CountText, Rest] = Parameters.split(':');
  if (uint64_t Count = 0; !CountText.getAsInteger(10, Count)) {
    if (Generator == "zeros" && Rest.empty())
      return repeatList("0", Count, T);
    if (Generator == "fill")
      return repeatList(Rest, Count, T);
    if (Generator == "range")
      return makeRange(Count, Rest, T);
  }
  return createStringError("expected numbers, zeros:COUNT, fill:COUNT:VALUES, "
                           "range:COUNT[:START[:STEP]], file:PATH or raw:PATH");
}

void printValue(raw_ostream &OS, uint64_t Bits, ValueType T) {
  if (T.Kind == 'u') {
    OS << Bits;
  } else if (T.Kind == 'i') {
    OS << SignExtend64(Bits, T.Bytes * 8);
  } else {
    APFloat Value(semanticsOf(T), APInt(T.Bytes * 8, Bits));
    std::array<char, 32> Text;
    char *End =
        T.Bytes == 8
            ? std::to_chars(Text.begin(), Text.end(), Value.convertToDouble())
                  .ptr
            : std::to_chars(Text.begin(), Text.end(), Value.convertToFloat())
                  .ptr;
    OS << (Value.isNaN() ? "nan" : StringRef(Text.data(), End - Text.data()));
  }
}

void printData(raw_ostream &OS, StringRef Data, ValueType T, bool Hex) {
  for (; !Data.empty(); Data = Data.drop_front(T.elementBytes())) {
    OS << (T.Lanes == 1 ? " " : " (");
    for (size_t Lane = 0; Lane != T.Lanes; ++Lane) {
      uint64_t Bits = 0;
      std::memcpy(&Bits, Data.data() + (Lane * T.Bytes), T.Bytes);
      OS << (Lane == 0 ? "" : ",");
      if (Hex)
        OS << format_hex_no_prefix(Bits, T.Bytes * 2);
      else
        printValue(OS, Bits, T);
    }
    OS << (T.Lanes == 1 ? "" : ")");
  }
}

} // namespace r600::tools
