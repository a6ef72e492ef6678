// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Command lines, errors and files.

#include "Tool.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace r600::tools {

static StringRef ToolName;

cl::OptionCategory &category() {
  static cl::OptionCategory Ours("Options");
  return Ours;
}

void parseCommandLine(ArrayRef<const char *> Arguments, StringRef Overview) {
  ToolName = sys::path::filename(Arguments.front());
  cl::HideUnrelatedOptions(category());
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << ToolName << " (r600-clover) " R600_CLOVER_VERSION "\n";
  });
  if (!cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), Overview,
                                   &errs()))
    std::exit(2);
}

void printWarning(const Twine &Message) {
  outs().flush();
  WithColor::warning(errs(), ToolName) << Message << '\n';
}

void printError(const Twine &Message) {
  outs().flush();
  WithColor::error(errs(), ToolName) << Message << '\n';
}

void fail(const Twine &Message) {
  printError(Message);
  std::exit(1);
}

void failUsage(const Twine &Message) {
  printError(Message);
  std::exit(2);
}

Expected<std::string> readFile(StringRef Path, size_t MaxBytes) {
  auto TooLarge = [&] {
    return createStringError("the file has over " + Twine(MaxBytes >> 20) +
                             " MiB");
  };
  if (uint64_t Size = 0; !sys::fs::file_size(Path, Size) && Size > MaxBytes)
    return TooLarge();
  Expected<sys::fs::file_t> File = Path == "-"
                                       ? sys::fs::getStdinHandle()
                                       : sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  scope_exit Close([&] {
    // Nothing was written, so a failure loses nothing.
    if (Path != "-")
      std::ignore = sys::fs::closeFile(*File);
  });
  // A pipe or a device has no size, and may have no end.
  std::string Bytes;
  for (std::array<char, 1 << 16> Piece; Bytes.size() <= MaxBytes;) {
    Expected<size_t> Count = sys::fs::readNativeFile(*File, Piece);
    if (!Count)
      return Count.takeError();
    if (*Count == 0)
      return Bytes;
    Bytes.append(Piece.data(), *Count);
  }
  return TooLarge();
}

Expected<std::string> decodeText(std::string Bytes) {
  ArrayRef<char> Units(Bytes.data(), Bytes.size());
  if (!hasUTF16ByteOrderMark(Units))
    return Bytes;
  std::string Text;
  if (Units.size() % 2 != 0 || !convertUTF16ToUTF8String(Units, Text) ||
      StringRef(Text).rtrim('\0').contains('\0'))
    return createStringError("the encoding is neither UTF-8 nor UTF-16");
  return Text;
}

std::string installedFile(StringRef Relative) {
  std::string Self = sys::fs::getMainExecutable(nullptr, nullptr);
  return (sys::path::parent_path(sys::path::parent_path(Self)) + "/" + Relative)
      .str();
}

} // namespace r600::tools
