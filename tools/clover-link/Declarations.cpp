// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Nothing of the file becomes code: a name is reduced to an identifier, and a
/// type is one of the language or is made up.

#include "Declarations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::clover;

namespace r600::tools {

/// Returns OpenCL's name for a scalar or a vector of \p Bytes, or nothing.
static std::string findPlainType(StringRef Spelled, uint32_t Bytes) {
  static const Regex Pattern(
      "^(u?(char|short|int|long)|float|double)"
      "( __attribute__\\(\\(ext_vector_type\\()?(2|3|4|8|16)?\\)*$");
  SmallVector<StringRef, 5> Parts;
  if (!Pattern.match(Spelled, &Parts))
    return Spelled.empty() && Bytes == 4 ? "int" : "";
  return (Parts[1] + Parts[4]).str();
}

/// Gives the plugin a name that need not be an identifier.
static std::string annotate(StringRef Name) {
  return " __attribute__((__annotate__(\"clover.name=" + toHex(Name) + "\")))";
}

std::string declareKernels(const Executable &File) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (auto [Number, K] : enumerate(File.Kernels)) {
    if (K.isOverflowVariant())
      continue;
    std::vector<std::string> Parameters;
    for (auto [Index, Arg, Source] :
         enumerate(ArrayRef(K.Symbol.Args).take_front(K.SourceArgs.size()),
                   K.SourceArgs)) {
      std::string Type = Arg.Type == ArgType::Sampler ? "sampler_t"
                         : Arg.Type == ArgType::Local ? "__local char *"
                         : Arg.Type != ArgType::Scalar
                             ? "__global char *"
                             : findPlainType(Source.BaseTypeName, Arg.APISize);
      if (Type.empty()) {
        Type = formatv("argument_{0}_{1}", Number, Index);
        OS << formatv("typedef struct {{ uchar bytes[{0}]; } {1};\n",
                      Arg.APISize, Type);
      }
      std::string Name =
          Source.Name.empty() ? "arg" + utostr(Index) : Source.Name;
      Parameters.push_back(
          formatv("{0} __p{1}{2}", Type, Index, annotate(Name)));
    }
    OS << formatv("__kernel{0} void __k{1}({2}) {{}\n", annotate(K.Symbol.Name),
                  Number, join(Parameters, ", "));
  }
  return Text;
}

} // namespace r600::tools
