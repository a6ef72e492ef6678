// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tells the forms apart, reads them and writes them.

#include "DataFiles.h"
#include "Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace r600::tools {

constexpr StringLiteral NpyMagic = "\x93NUMPY";

static bool hasExtension(StringRef Path, StringRef Extension) {
  return sys::path::extension(Path).equals_insensitive(Extension);
}

/// Returns what goes between the lanes of a line, or nothing if it is no text.
static StringRef findSeparator(StringRef Path) {
  return StringSwitch<StringRef>(sys::path::extension(Path))
      .CaseLower(".csv", ",")
      .CaseLower(".tsv", "\t")
      .CaseLower(".txt", " ")
      .Default("");
}

bool hasDataExtension(StringRef Path) {
  return hasExtension(Path, ".npy") || !findSeparator(Path).empty();
}

static std::string npyType(ValueType T) {
  return formatv("{0}{1}{2}", T.Bytes == 1 ? '|' : '<', T.Kind, T.Bytes);
}

static Expected<std::string> parseNpy(StringRef File, ValueType T) {
  constexpr size_t LengthOffset = 8;
  if (!File.starts_with(NpyMagic) || File.size() < LengthOffset + 4)
    return createStringError("this is not a .npy file");
  bool IsFirstVersion = File[NpyMagic.size()] == 1;
  const char *Length = File.data() + LengthOffset;
  StringRef Rest = File.drop_front(LengthOffset + (IsFirstVersion ? 2 : 4));
  StringRef Header =
      Rest.take_front(IsFirstVersion ? support::endian::read16le(Length)
                                     : support::endian::read32le(Length));
  auto Field = [&](const char *Pattern) {
    SmallVector<StringRef, 2> Parts;
    return Regex(Pattern).match(Header, &Parts) ? Parts[1] : "";
  };
  if (StringRef Type = Field("'descr': *'([^']*)'"); Type != npyType(T))
    return createStringError("the array's type is '" + Type +
                             "', and the argument needs '" + npyType(T) + "'");
  if (Field("'fortran_order': *([A-Za-z]*)") != "False")
    return createStringError(
        "the array is not in C order; save numpy.ascontiguousarray of it");

  uint64_t Bytes = T.Bytes;
  StringRef LastAxis;
  unsigned Axes = 0;
  for (StringRef Axis : split(Field("'shape': *\\(([^)]*)\\)"), ','))
    if (uint64_t Size = 0; !Axis.trim().getAsInteger(10, Size)) {
      Bytes = SaturatingMultiply(Bytes, Size);
      LastAxis = Axis.trim();
      ++Axes;
    }
  StringRef Data = Rest.drop_front(Header.size());
  if (Data.size() != Bytes)
    return createStringError(
        "the data does not have the size that the header gives");
  uint64_t Numbers = Bytes / T.Bytes;
  if (T.Lanes != 3 || (Axes > 1 && LastAxis == "4"))
    return Data.str();
  if (Numbers % 3 != 0) {
    printWarning(Twine(Numbers) + " numbers do not make whole vectors of 3, so "
                                  "each fourth counts as padding");
    return Data.str();
  }
  return generate(Numbers / 3, T, [&](size_t I) {
    uint64_t Bits = 0;
    std::memcpy(&Bits, Data.data() + (I * T.Bytes), T.Bytes);
    return Bits;
  });
}

/// Where semicolons or tabs part the cells, a comma is a decimal point.
static Expected<SmallVector<std::string>> splitLine(StringRef Line,
                                                    char Separator) {
  SmallVector<StringRef> Cells;
  // Spreadsheets pad a short row with empty cells.
  Line.rtrim(std::string{Separator, ' '}).split(Cells, Separator);
  SmallVector<std::string> Words;
  for (StringRef Cell : Cells) {
    SmallVector<StringRef> Parts;
    SplitString(Cell, Parts, " \t\"");
    if (Cell.count('"') % 2 != 0)
      return createStringError("a cell has a separator between quotes");
    if (Parts.empty())
      return createStringError("a cell is empty");
    for (StringRef Part : Parts)
      replace(Words.emplace_back(Part), ',', '.');
  }
  return Words;
}

static Expected<std::string> parseText(StringRef Text, ValueType T) {
  Text.consume_front("\xEF\xBB\xBF");
  char LineEnd = Text.contains('\n') ? '\n' : '\r';
  auto IsNumber = [](StringRef Word) {
    Expected<uint64_t> Bits = parseBits(Word, ValueType::parse("double"));
    return !errorToBool(Bits.takeError()) || isDigit(Word.front()) ||
           Word.starts_with("#");
  };
  std::vector<uint64_t> Values;
  bool HasHeading = false;
  char Separator = 0;
  for (size_t Number = 0; StringRef Whole : split(Text, LineEnd)) {
    ++Number;
    // A spreadsheet's #N/A is no comment.
    StringRef Line = Whole.split("# ").first.trim();
    if (Line.ltrim("#,; \t").empty() || Line.starts_with("sep="))
      continue;
    if (!Separator)
      Separator = Line.contains(';')                             ? ';'
                  : Line.contains('\t') && !Line.contains(",\t") ? '\t'
                                                                 : ',';
    auto AtLine = [&](Error E) {
      return createStringError("line " + Twine(Number) + ": " +
                               printable(toString(std::move(E))));
    };
    Expected<SmallVector<std::string>> Words = splitLine(Line, Separator);
    if (!Words)
      return AtLine(Words.takeError());
    if (Values.empty() && !HasHeading && none_of(*Words, IsNumber)) {
      HasHeading = true;
      continue;
    }
    // Named columns hold different things, which must not end up in one row.
    if (HasHeading && Words->size() != T.Lanes)
      return AtLine(createStringError(
          "there are " + Twine(Words->size()) +
          " columns, and an element takes " + Twine(T.Lanes) +
          "; remove the others, or the heading to take all cells"));
    for (StringRef Word : *Words)
      if (Error E = parseBits(Word, T).moveInto(Values.emplace_back()))
        return AtLine(std::move(E));
  }
  if (Values.empty())
    return createStringError(
        "the text has no numbers; raw:PATH takes its bytes");
  return packValues(Values, T);
}

/// Bytes may be any text, so for those it takes numbers to tell.
static bool isText(StringRef Path, StringRef Bytes, ValueType T) {
  if (hasExtension(Path, ".bin") || hasExtension(Path, ".raw"))
    return false;
  if (!findSeparator(Path).empty() &&
      (T.Bytes > 1 || !hasExtension(Path, ".txt")))
    return true;
  Bytes.consume_front("\xEF\xBB\xBF");
  auto CanBeText = [&](char C) {
    return isSpace(C) ||
           (T.Bytes > 1 ? isPrint(C)
                        : isDigit(C) || StringRef("+-.,;eE").contains(C));
  };
  return any_of(Bytes, isDigit) && all_of(Bytes, CanBeText);
}

static Expected<std::string> checkElements(Expected<std::string> Data,
                                           StringRef Path, ValueType T) {
  if (!Data)
    return createFileError(Path, Data.takeError());
  if (Data->empty() || Data->size() % T.elementBytes() != 0)
    return createStringError("'" + Path + "' does not hold whole elements of " +
                             Twine(T.elementBytes()) + " bytes");
  return Data;
}

Expected<std::string> loadRawData(StringRef Path, ValueType T) {
  return checkElements(readFile(Path, MaxDataBytes), Path, T);
}

static Expected<std::string> parseFile(StringRef Path, ValueType T) {
  std::string Bytes;
  if (Error E = readFile(Path, MaxDataBytes).moveInto(Bytes))
    return E;
  if (hasExtension(Path, ".npy") || Bytes.starts_with(NpyMagic))
    return parseNpy(Bytes, T);
  if (!isText(Path, Bytes, T))
    return Bytes;
  Expected<std::string> Text = decodeText(std::move(Bytes));
  return Text ? parseText(*Text, T) : Text.takeError();
}

Expected<std::string> loadData(StringRef Path, ValueType T) {
  return checkElements(parseFile(Path, T), Path, T);
}

static void printLines(raw_ostream &OS, StringRef Data, ValueType T,
                       StringRef Separator) {
  for (; !Data.empty(); Data = Data.drop_front(T.elementBytes()))
    for (size_t Lane = 0; Lane != T.Lanes; ++Lane) {
      uint64_t Bits = 0;
      std::memcpy(&Bits, Data.data() + (Lane * T.Bytes), T.Bytes);
      printValue(OS, Bits, T);
      OS << (Lane + 1 == T.Lanes ? "\n" : Separator);
    }
}

Error saveData(StringRef Path, StringRef Data, ValueType T) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    if (hasExtension(Path, ".npy")) {
      constexpr uint16_t HeaderBytes = 118;
      std::string Header = formatv(
          "{{'descr': '{0}', 'fortran_order': False, 'shape': ({1}, {2})}",
          npyType(T), Data.size() / T.elementBytes(),
          T.Lanes == 1 ? "" : utostr(T.storedLanes()));
      OS << NpyMagic << '\1' << '\0' << char(HeaderBytes) << '\0'
         << left_justify(Header, HeaderBytes - 1) << '\n';
    }
    if (StringRef Separator = findSeparator(Path); !Separator.empty())
      printLines(OS, Data, T, Separator);
    else
      OS << Data;
    return Error::success();
  });
}

} // namespace r600::tools
