// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Command lines, errors and files.

#include "Tool.h"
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

std::string printable(StringRef Text) {
  std::string Safe = Text.str();
  std::replace_if(
      Safe.begin(), Safe.end(), [](uint8_t C) { return C < ' ' || C == 0x7F; },
      '?');
  return Safe;
}

Expected<std::string> readFile(StringRef Path) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return errorCodeToError(File.getError());
  return (*File)->getBuffer().str();
}

std::string installedFile(StringRef Relative) {
  std::string Self = sys::fs::getMainExecutable(nullptr, nullptr);
  return (sys::path::parent_path(sys::path::parent_path(Self)) + "/" + Relative)
      .str();
}

} // namespace r600::tools
