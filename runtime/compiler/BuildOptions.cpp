// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Splits and checks build options.

#include "compiler/Compiler.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace r600::opencl {

static constexpr StringLiteral MathOptions[] = {
    "-cl-denorms-are-zero", "-cl-fast-relaxed-math", "-cl-finite-math-only",
    "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations"};

static constexpr StringLiteral CompileOptions[] = {
    "-cl-fp32-correctly-rounded-divide-sqrt",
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
    "-O0",
    "-O1",
    "-O2",
    "-O3",
    "-w"};

/// These ask for what is so anyway.
static constexpr StringLiteral IdleOptions[] = {
    "-cl-no-subgroup-ifp", "-fbin-exe",       "-fno-bin-amdil",
    "-fno-bin-hsail",      "-fno-bin-llvmir", "-fno-bin-source",
    "-spir-std=1.2",       "-xspir"};

/// AMD's binaries have sections that ours lack.
static constexpr StringLiteral SectionOptions[] = {
    "-fbin-amdil", "-fbin-hsail", "-fbin-llvmir", "-fbin-source",
    "-fno-bin-exe"};

/// AMD's C++ has methods for objects in any memory, and is older than C++11.
static constexpr const char *CxxArguments[] = {
    "-cl-std=clc++2021", "-Xclang", "-cl-ext=+__opencl_c_generic_address_space",
    "-Wno-c++11-narrowing"};

/// The length of the character literal that starts \p Text, or 0.
static size_t measureCharacter(StringRef Text) {
  if (!Text.starts_with("'") || Text.size() < 3)
    return 0;
  if (Text[1] != '\\')
    return Text[2] == '\'' ? 3 : 0;
  size_t End = Text.find('\'', 3);
  return End <= 5 ? End + 1 : 0;
}

/// An apostrophe inside a name, or with no partner, is only a character.
static bool opensQuote(StringRef Text, StringRef WordSoFar) {
  if (Text[0] != '\'')
    return Text[0] == '"';
  bool IsBareOption = WordSoFar.size() == 2 && WordSoFar[0] == '-';
  return Text.drop_front().contains('\'') &&
         (WordSoFar.empty() || IsBareOption || WordSoFar.ends_with("="));
}

/// Splits as a shell would, but a definition's character literals stay whole.
static std::vector<std::string> splitWords(StringRef Text) {
  std::vector<std::string> Words;
  while (!(Text = Text.ltrim()).empty()) {
    bool FollowsD = !Words.empty() && Words.back() == "-D";
    std::string &Word = Words.emplace_back();
    for (char Quote = 0; !Text.empty() && (Quote || !isSpace(Text[0]));) {
      bool IsValue = (FollowsD || Word.starts_with("-D")) &&
                     Word.find('=') != std::string::npos;
      size_t Length = IsValue && Quote != '\'' ? measureCharacter(Text) : 0;
      if (Length != 0) {
        Word += Text.take_front(Length);
      } else if (Text[0] == '\\' && Text.size() > 1) {
        Word += Text[1];
        Length = 2;
      } else if (Quote ? Text[0] == Quote : opensQuote(Text, Word)) {
        Quote ^= Text[0];
      } else {
        Word += Text[0];
      }
      Text = Text.drop_front(std::max<size_t>(Length, 1));
    }
    if (Word.empty())
      Words.pop_back();
  }
  return Words;
}

/// A comma would pass options on to another tool, as in -Wp,-MD,FILE.
static bool isDiagnostic(StringRef Option) {
  return Option.starts_with("-Rpass") ||
         (Option.consume_front("-W") && all_of(Option, [](char C) {
            return isAlnum(C) || StringRef("#+-=").contains(C);
          }));
}

Expected<BuildOptions> parseBuildOptions(StringRef Text, StringRef Added,
                                         bool IsLink) {
  std::vector<std::string> Words = splitWords(Text);
  append_range(Words, splitWords(Added));
  BuildOptions Result;
  bool EnablesLinkOptions = false, IsCxx = false;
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
             (!IsLink && (IsPreprocessor || isDiagnostic(Option) ||
                          is_contained(CompileOptions, Option))))
      Result.Arguments.push_back(Option);
    else if (!IsLink && Option == "-xclc++")
      IsCxx = true;
    else if (is_contained(SectionOptions, Option))
      Result.Notes += "note: " + Option +
                      " has no effect: an executable always holds machine "
                      "code, and nothing else\n";
    else if (!is_contained(IdleOptions, Option))
      return createStringError("the option '" + Option + "' is not supported");
  }
  if (EnablesLinkOptions && !Result.CreatesLibrary)
    return createStringError("-enable-link-options needs -create-library");
  if (IsCxx)
    append_range(Result.Arguments, CxxArguments);
  return Result;
}

} // namespace r600::opencl
