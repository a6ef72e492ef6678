// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Prints reports as text and as JSON.

#include "Report.h"
#include "Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace llvm::clover;

namespace r600::tools {

static void printKernel(const KernelReport &R) {
  const KernelDescriptor &K = R.Info;
  outs() << formatv(
      "\nkernel {0} at {1:x}\n  gprs {2}, stack {3}, lds {4}, scratch {5}\n",
      printable(K.Symbol.Name), K.Symbol.CodeOffset, K.Resources.GPRs,
      K.Resources.StackEntries, K.Resources.LDSBytes, K.Resources.ScratchBytes);
  outs() << formatv(
      "  occupancy {0} wavefronts a SIMD in groups of {1}, limited by {2}\n",
      R.Wavefronts, R.GroupItems, R.Limit);
  if (!K.Symbol.Attributes.empty())
    outs() << "  attributes " << printable(K.Symbol.Attributes) << '\n';
  if (K.Needs != 0)
    outs() << "  hidden from Mesa, as it needs "
           << describeDriverFeatures(K.Needs) << '\n';
  for (const ArgumentRow &Row : describeArguments(K)) {
    const ArgRecord &Arg = Row.Record;
    outs() << formatv(
        "  argument at {0}: {1}, size {2}/{3}, align {4}", Row.Offset,
        Arg.Semantic == ArgSemantic::Explicit ? Row.Type : Row.Semantic,
        Arg.APISize, Arg.TargetSize, Arg.TargetAlign);
    if (Row.Source && !Row.Source->TypeName.empty())
      outs() << " (" << printable(Row.Source->TypeName + " " + Row.Source->Name)
             << ')';
    outs() << '\n';
  }
  std::string Place;
  for (auto [Line, Source] : zip(R.Listing, R.Sources)) {
    if (Source && Place != Source->place()) {
      Place = Source->place();
      outs() << StringRef("  ; " + Place + "  " + Source->Text).rtrim() << '\n';
    }
    outs() << formatv("  {0:x-4}  {1}{2}\n", Line.Address,
                      Line.InClause ? "  " : "", Line.Text);
  }
}

void printText(const Report &R) {
  outs() << R.Path << ": " << R.Kind << (R.Chip.empty() ? "" : " for ")
         << R.Chip;
  if (R.Version != 0)
    outs() << ", format version " << R.Version;
  if (!R.Layout.empty())
    outs() << ", layout of " << R.Layout;
  outs() << '\n';
  for_each(R.Kernels, printKernel);
}

static json::Value text(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

static json::Value toJson(const ArgumentRow &Row) {
  const ArgRecord &Arg = Row.Record;
  json::Object Result{{"type", Row.Type},
                      {"semantic", Row.Semantic},
                      {"offset", Row.Offset},
                      {"api_size", Arg.APISize},
                      {"target_size", Arg.TargetSize},
                      {"target_align", Arg.TargetAlign},
                      {"sign_extended", Arg.Extension == ArgExtension::Sign}};
  if (Row.Source) {
    Result["name"] = text(Row.Source->Name);
    Result["type_name"] = text(Row.Source->TypeName);
  }
  return Result;
}

static json::Value toJson(const KernelReport &R) {
  const KernelDescriptor &K = R.Info;
  json::Array Arguments, Listing, Faults;
  for (const ArgumentRow &Row : describeArguments(K))
    Arguments.push_back(toJson(Row));
  for (auto [Line, Source] : zip(R.Listing, R.Sources)) {
    json::Object Fields{{"address", Line.Address},
                        {"in_clause", Line.InClause},
                        {"text", Line.Text}};
    if (Source)
      Fields["source"] = text(Source->place());
    Listing.push_back(std::move(Fields));
  }
  for (const Fault &F : R.Faults)
    Faults.push_back(json::Object{{"rule", F.rule()}, {"message", F.what()}});
  return json::Object{
      {"name", text(K.Symbol.Name)},
      {"offset", K.Symbol.CodeOffset},
      {"attributes", text(K.Symbol.Attributes)},
      {"reqd_work_group_size", json::Array(K.Symbol.ReqdWorkGroupSize)},
      {"gprs", K.Resources.GPRs},
      {"stack", K.Resources.StackEntries},
      {"lds", K.Resources.LDSBytes},
      {"scratch", K.Resources.ScratchBytes},
      {"wavefronts", R.Wavefronts},
      {"needs", describeDriverFeatures(K.Needs)},
      {"arguments", std::move(Arguments)},
      {"disassembly", std::move(Listing)},
      {"faults", std::move(Faults)}};
}

void printJson(ArrayRef<Report> Reports) {
  json::Array Files;
  for (const Report &R : Reports) {
    json::Array Kernels;
    for (const KernelReport &K : R.Kernels)
      Kernels.push_back(toJson(K));
    Files.push_back(json::Object{{"path", text(R.Path)},
                                 {"kind", R.Kind},
                                 {"layout", R.Layout},
                                 {"chip", R.Chip},
                                 {"version", R.Version},
                                 {"kernels", std::move(Kernels)}});
  }
  outs() << formatv("{0:2}\n", json::Value(std::move(Files)));
}

} // namespace r600::tools
