// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tells the user of mistakes, on standard error. Each place is given once in a
/// process, and the count comes as that ends.

#ifndef R600_CLOVER_SIMULATOR_CHECKER_REPORTS_H
#define R600_CLOVER_SIMULATOR_CHECKER_REPORTS_H

#include "AMDGPUClover/Format/Probes.h"
#include "simulator/card/Launch.h"
#include <set>
#include <string_view>

namespace r600::card {

/// What a probe knows before it runs. docs/architecture.md gives the form.
struct ProbeRecord {
  /// As LLVM numbers them.
  enum Space : uint8_t { Global = 1, Local = 3, Constant = 4, Private = 5 };

  llvm::clover::ProbeKind Does;
  Space In;
  uint32_t Bytes, Alignment;
  /// "file:line", a name, and lines that quote the source. Any may be empty.
  std::string_view Place, Name, Source;
  uint32_t Address;
  /// Its number among the records of the launch, from 1.
  uint32_t Site;
};

/// Says once that the kernel has no probes.
void warnOfUncheckedKernel(const std::string &Name);

/// The mistakes of one launch.
class Reports {
public:
  explicit Reports(const Launch &L) : L(L) {}

  /// \p Describe returns a sentence, and perhaps lines of notes after it. It is
  /// called only for the first mistake of its kind at \p At.
  [[gnu::cold, gnu::noinline]] void add(const char *Rule, const ProbeRecord &At,
                                        auto Describe) {
    if (Known.insert({Rule, At.Site}).second)
      print(Rule, At, Describe());
  }
  /// Throws the first mistake, if there was any.
  void finish();

private:
  void print(const char *Rule, const ProbeRecord &At, std::string_view Text);

  const Launch &L;
  std::set<std::pair<const char *, uint32_t>> Known;
  std::optional<Fault> First;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CHECKER_REPORTS_H
