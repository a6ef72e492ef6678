//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads and writes the attributes and the metadata.
//
//===----------------------------------------------------------------------===//

#include "CloverAnnotations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::clover;

constexpr StringLiteral NeedsAttribute = "clover-needs";
constexpr StringLiteral SamplersAttribute = "clover-samplers";
constexpr StringLiteral LocalArgBaseAttribute = "clover-local-arg-base";
constexpr StringLiteral BufferUseAttribute = "clover-use";
constexpr StringLiteral RereadAttribute = "clover-reread";
constexpr StringLiteral AdaptsAttribute = "clover-adapts-to-group-size";
constexpr StringLiteral PrintfMetadata = "clover.printf";
constexpr StringLiteral RecordsMetadata = "clover.records";

static std::string printNumbers(ArrayRef<uint32_t> Numbers) {
  return join(map_range(Numbers, [](uint32_t N) { return utostr(N); }), ",");
}

static std::vector<uint32_t> parseNumbers(StringRef List) {
  std::vector<uint32_t> Numbers;
  for (StringRef Text : split(List, ','))
    if (uint32_t Number = 0; to_integer(Text, Number))
      Numbers.push_back(Number);
  return Numbers;
}

uint32_t clover::getNeeds(const Function &F) {
  return F.getFnAttributeAsParsedInteger(NeedsAttribute) & AllDriverFeatures;
}

void clover::addNeeds(Function &F, uint32_t Needs) {
  F.addFnAttr(NeedsAttribute, utostr(getNeeds(F) | Needs));
}

std::vector<uint32_t> clover::getSamplerLiterals(const Function &F) {
  return parseNumbers(F.getFnAttribute(SamplersAttribute).getValueAsString());
}

void clover::setSamplerLiterals(Function &F, ArrayRef<uint32_t> Flags) {
  F.addFnAttr(SamplersAttribute, printNumbers(Flags));
}

uint32_t clover::getLocalArgBase(const Function &F) {
  return F.getFnAttributeAsParsedInteger(LocalArgBaseAttribute);
}

void clover::setLocalArgBase(Function &F, uint32_t Address) {
  F.addFnAttr(LocalArgBaseAttribute, utostr(Address));
}

uint32_t clover::getBufferUse(const Argument &Arg) {
  uint32_t Use = 0;
  to_integer(
      Arg.getAttributes().getAttribute(BufferUseAttribute).getValueAsString(),
      Use);
  return Use;
}

void clover::setBufferUse(Argument &Arg, uint32_t Use) {
  Arg.addAttr(
      Attribute::get(Arg.getContext(), BufferUseAttribute, utostr(Use)));
}

StringRef clover::getRereadArgument(const Function &F) {
  return F.getFnAttribute(RereadAttribute).getValueAsString();
}

void clover::setRereadArgument(Function &F, StringRef Name) {
  F.addFnAttr(RereadAttribute, Name);
}

bool clover::adaptsToGroupSize(const Function &F) {
  return F.hasFnAttribute(AdaptsAttribute);
}

void clover::setAdaptsToGroupSize(Function &F) { F.addFnAttr(AdaptsAttribute); }

/// The input may have such metadata too, in any shape.
static StringRef getString(const MDNode *Node, unsigned N) {
  if (!Node || N >= Node->getNumOperands())
    return "";
  const auto *Text = dyn_cast_or_null<MDString>(Node->getOperand(N));
  return Text ? Text->getString() : "";
}

std::vector<PrintfRecord> clover::getPrintfRecords(const Module &M) {
  std::vector<PrintfRecord> Records;
  if (const NamedMDNode *List = M.getNamedMetadata(PrintfMetadata))
    for (const MDNode *Node : List->operands())
      Records.push_back(
          {parseNumbers(getString(Node, 0)), getString(Node, 1).str()});
  return Records;
}

unsigned clover::addPrintfRecord(Module &M, const PrintfRecord &Record) {
  LLVMContext &Context = M.getContext();
  NamedMDNode &List = *M.getOrInsertNamedMetadata(PrintfMetadata);
  List.addOperand(MDNode::get(
      Context, {MDString::get(Context, printNumbers(Record.ArgSizes)),
                MDString::get(Context, Record.Strings)}));
  return List.getNumOperands();
}

void clover::saveRecords(Function &F, const KernelMetadata &Records) {
  LLVMContext &Context = F.getContext();
  std::string Bytes = writeMetadata({MetadataVersion, {Records}, {}});
  F.setMetadata(RecordsMetadata,
                MDNode::get(Context, MDString::get(Context, Bytes)));
}

KernelMetadata clover::loadRecords(const Function &F) {
  StringRef Bytes = getString(F.getMetadata(RecordsMetadata), 0);
  KernelMetadata Records = cantFail(readMetadata(Bytes)).Kernels.front();
  Records.Needs |= getNeeds(F);
  return Records;
}
