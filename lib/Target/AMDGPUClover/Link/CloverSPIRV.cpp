//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Has Khronos's tools check a SPIR-V module and turn it into SPIR. They run as
/// processes, so that a fault of theirs is only an error.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Format/Module.h"
#include "AMDGPUClover/Support/Subprocess.h"
#include "CloverLink.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::clover;

/// Systems name the translator after its release of LLVM, whose bitcode it
/// writes. So the best is the newest that is not newer than we are.
static StringRef getTranslator() {
  static const std::string Name = [] {
    constexpr unsigned Oldest = 15;
    for (unsigned Major = LLVM_VERSION_MAJOR; Major >= Oldest; --Major)
      if (std::string Numbered = "llvm-spirv-" + utostr(Major);
          sys::findProgramByName(Numbered))
        return Numbered;
    return std::string("llvm-spirv");
  }();
  return Name;
}

/// Returns the standard output of a command that takes \p Input as its last
/// argument. \p Problem starts the error message.
static Expected<std::string> runTool(ArrayRef<StringRef> Command,
                                     StringRef Input, StringRef Problem) {
  std::vector<std::string> Words(Command.begin(), Command.end());
  Words.push_back(pathOfPassedFile(0));
  Expected<ProcessResult> Done = runProcess(Words, "", Input);
  if (!Done)
    return createStringError("cannot read SPIR-V: " +
                             toString(Done.takeError()));
  if (Done->Succeeded)
    return std::move(Done->Output);
  StringRef Reason = StringRef(Done->Errors).split('\n').first;
  return createStringError(Problem + ": " +
                           (Reason.starts_with("PLEASE submit")
                                ? Command[0].str() + " crashed"
                                : Reason.str()));
}

/// The capabilities follow the header.
static bool hasKernelCapability(StringRef File) {
  constexpr uint32_t OpCapability = 0x00020011, Kernel = 6;
  for (File = File.substr(20);
       File.size() >= 8 &&
       support::endian::read32le(File.data()) == OpCapability;
       File = File.substr(8))
    if (support::endian::read32le(File.data() + 4) == Kernel)
      return true;
  return false;
}

static Error validate(StringRef File) {
  if (!isSPIRV(File))
    return createStringError("this is not a SPIR-V module");
  if (Error E =
          runTool({"spirv-val"}, File, "the SPIR-V is invalid").takeError())
    return E;
  if (!hasKernelCapability(File))
    return createStringError("this SPIR-V module is a Vulkan or OpenGL shader, "
                             "and not an OpenCL kernel");
  return Error::success();
}

Expected<std::map<uint32_t, unsigned>>
clover::listSpecializationConstants(StringRef File) {
  if (Error E = validate(File))
    return std::move(E);
  Expected<std::string> Text = runTool({getTranslator(), "--spec-const-info"},
                                       File, "cannot read the SPIR-V");
  if (!Text)
    return Text.takeError();
  std::map<uint32_t, unsigned> Sizes;
  Regex Entry("id = ([0-9]+), size in bytes = ([0-9]+)");
  for (StringRef Line : split(*Text, '\n')) {
    SmallVector<StringRef, 3> Parts;
    if (uint32_t ID = 0; Entry.match(Line, &Parts) && to_integer(Parts[1], ID))
      to_integer(Parts[2], Sizes[ID]);
  }
  return Sizes;
}

/// \p Text is an integer, or has a decimal point.
static std::optional<uint64_t> parseBits(StringRef Text, unsigned Bytes) {
  if (double Real = 0; Text.contains('.') && Bytes >= 4 && to_float(Text, Real))
    return Bytes == 4 ? bit_cast<uint32_t>(float(Real))
                      : bit_cast<uint64_t>(Real);
  if (int64_t Signed = 0; to_integer(Text, Signed) && isIntN(Bytes * 8, Signed))
    return Signed & maxUIntN(Bytes * 8ULL);
  if (uint64_t Unsigned = 0;
      to_integer(Text, Unsigned) && isUIntN(Bytes * 8, Unsigned))
    return Unsigned;
  return std::nullopt;
}

static Expected<std::string>
describeConstants(StringRef File, ArrayRef<std::string> Constants) {
  auto Sizes = listSpecializationConstants(File);
  if (!Sizes)
    return Sizes.takeError();
  std::string Option = "--spec-const=";
  for (StringRef Constant : Constants) {
    auto [Name, Text] = Constant.split('=');
    uint32_t ID = 0;
    if (!to_integer(Name, ID) || Sizes->count(ID) == 0)
      return createStringError("there is no specialization constant '" + Name +
                               "'");
    unsigned Bytes = Sizes->at(ID);
    std::optional<uint64_t> Bits = parseBits(Text, Bytes);
    if (!Bits)
      return createStringError("'" + Text + "' is not a value for the " +
                               Twine(Bytes) + "-byte specialization constant " +
                               Name);
    Option +=
        (Twine(ID) + ":i" + Twine(Bytes * 8) + ":" + Twine(*Bits) + " ").str();
  }
  return Option;
}

/// Returns a valid module without what the translator cannot read.
static Expected<std::string> simplify(StringRef File) {
  Expected<std::string> Text =
      runTool({"spirv-dis", "--raw-id"}, File, "cannot read the SPIR-V");
  if (!Text)
    return Text;
  std::string Rewritten = rewriteForTranslator(*Text);
  if (StringRef(Rewritten).rtrim() == StringRef(*Text).rtrim())
    return File.str();
  constexpr unsigned MinorVersionByte = 5;
  std::string Version = "spv1." + itostr(File[MinorVersionByte]);
  return runTool({"spirv-as", "--target-env", Version, "-o", "-"}, Rewritten,
                 "cannot rewrite the SPIR-V");
}

Expected<std::string> clover::translateSPIRV(StringRef File,
                                             ArrayRef<std::string> Constants) {
  SmallVector<StringRef> Command = {getTranslator(), "-r",
                                    "--spirv-gen-kernel-arg-name-md", "-o=-"};
  std::string Specialization;
  if (Error E =
          Constants.empty()
              ? validate(File)
              : describeConstants(File, Constants).moveInto(Specialization))
    return std::move(E);
  if (!Specialization.empty())
    Command.push_back(Specialization);
  Expected<std::string> Simple = simplify(File);
  if (!Simple)
    return Simple;
  return runTool(Command, *Simple, "cannot translate the SPIR-V");
}
