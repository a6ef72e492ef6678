// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Splits and checks build options.

#include "opencl/BuildOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace r600::opencl {

static constexpr StringLiteral MathOptions[] = {
    "-cl-denorms-are-zero", "-cl-fast-relaxed-math", "-cl-finite-math-only",
    "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations"};

static constexpr StringLiteral CompileOptions[] = {
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-opt-disable",
    "-cl-single-precision-constant",
    "-cl-std=CL1.0",
    "-cl-std=CL1.1",
    "-cl-std=CL1.2",
    "-cl-std=CL3.0",
    "-cl-strict-aliasing",
    "-cl-uniform-work-group-size",
    "-g",
    "-w",
    "-Werror"};

/// These change nothing here.
static constexpr StringLiteral IdleOptions[] = {"-cl-no-subgroup-ifp",
                                                "-spir-std=1.2", "-xspir"};

Expected<BuildOptions> parseBuildOptions(StringRef Text, bool IsLink) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *, 16> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);

  BuildOptions Result;
  bool EnablesLinkOptions = false;
  for (size_t I = 0; I != Words.size(); ++I) {
    std::string Option = Words[I];
    if (Option == "-D" || Option == "-U" || Option == "-I" || Option == "-x") {
      if (++I == Words.size())
        return createStringError("'" + Option + "' needs a value");
      Option += Words[I];
    }
    // Clang would read further options from the file that follows an '@'.
    if (Option.starts_with("-I@"))
      Option.insert(2, "./");
    bool IsPreprocessor =
        Option.size() > 2 && Option[2] != '@' &&
        is_contained({"-D", "-U", "-I"}, StringRef(Option).take_front(2));

    if (IsLink && Option == "-create-library")
      Result.CreatesLibrary = true;
    else if (IsLink && Option == "-enable-link-options")
      EnablesLinkOptions = true;
    else if (is_contained(MathOptions, Option) ||
             (!IsLink &&
              (IsPreprocessor || is_contained(CompileOptions, Option))))
      Result.Arguments.push_back(Option);
    else if (!is_contained(IdleOptions, Option))
      return createStringError("the option '" + Option + "' is not supported");
  }
  if (EnablesLinkOptions && !Result.CreatesLibrary)
    return createStringError("-enable-link-options needs -create-library");
  return Result;
}

} // namespace r600::opencl
