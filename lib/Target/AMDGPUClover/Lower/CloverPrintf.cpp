//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Turns printf into writes to a buffer, which the runtime formats.
///
/// The buffer starts with the end of its records and its size. A record is one
/// more than the index of its format, or 0 if the rest did not fit, and then
/// the arguments in whole dwords.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverAnnotations.h"
#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverLower.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::clover;

/// Returns the letter that ends each conversion.
static std::string getConversions(StringRef Format) {
  std::string Letters;
  while (Format.contains('%')) {
    Format = Format.split('%').second.ltrim("-+ #.0123456789vhl");
    if (!Format.empty() && Format.front() != '%')
      Letters += Format.front();
    Format = Format.substr(1);
  }
  return Letters;
}

/// Returns where the string starts in the record, or null if it is no literal.
static Value *addString(Builder &B, Value *Pointer, PrintfRecord &Record) {
  Value *Offset = nullptr;
  for (Value *Alternative : getAlternatives(Pointer)) {
    StringRef Text;
    if (!Alternative->getType()->isPointerTy() ||
        !getConstantStringInfo(Alternative, Text))
      return nullptr;
    Value *Start = B.getInt32(Record.Strings.size());
    Offset = Offset ? B.CreateSelect(B.CreateICmpEQ(Pointer, Alternative),
                                     Start, Offset)
                    : Start;
    Record.Strings += Text.str() + '\0';
  }
  return Offset;
}

static Value *writeRecord(CallBase &Call, uint64_t BufferParameter,
                          unsigned Number, ArrayRef<Value *> Dwords) {
  Builder B(&Call);
  Value *Buffer = B.CreateIntToPtr(B.createParameter(BufferParameter),
                                   B.getPtrTy(AMDGPUAS::GLOBAL_ADDRESS));
  Value *Size =
      B.CreateLoad(B.getInt32Ty(), B.CreatePtrAdd(Buffer, B.getInt32(4)));
  Value *Bytes = B.getInt32(4 * (1 + Dwords.size()));
  Value *Start = B.CreateAtomicRMW(AtomicRMWInst::Add, Buffer, Bytes, Align(4),
                                   AtomicOrdering::Monotonic);
  Value *HasRoom = B.CreateICmpULT(Start, Size);
  Value *Fits =
      B.CreateAnd(HasRoom, B.CreateICmpULE(B.CreateAdd(Start, Bytes), Size));
  Value *Record = B.CreatePtrAdd(Buffer, Start);
  Value *Result = B.CreateSExt(B.CreateNot(Fits), Call.getType());

  Builder Head(
      SplitBlockAndInsertIfThen(HasRoom, &Call, /*Unreachable=*/false));
  Head.CreateStore(Head.CreateSelect(Fits, B.getInt32(Number), B.getInt32(0)),
                   Record);
  Builder Body(SplitBlockAndInsertIfThen(Fits, &Call, /*Unreachable=*/false));
  for (auto [N, Dword] : enumerate(Dwords))
    Body.CreateStore(Dword, Body.CreatePtrAdd(Record, B.getInt32(4 * (N + 1))));
  return Result;
}

static void lowerCall(CallBase &Call, uint64_t BufferParameter) {
  auto Refuse = [&](const char *Message) {
    reportError(*Call.getFunction(), Message, Call.getDebugLoc());
  };
  StringRef Format;
  if (!getConstantStringInfo(Call.getArgOperand(0), Format))
    return Refuse("printf's format must be a string literal");

  PrintfRecord Record{{}, Format.str() + '\0'};
  Builder B(&Call);
  Bits Dwords;
  for (auto [Letter, Operand] :
       zip(getConversions(Format), drop_begin(Call.args()))) {
    Value *Argument = Letter == 's' ? addString(B, Operand, Record) : Operand;
    if (!Argument || Argument->getType()->isAggregateType())
      return Refuse(
          "printf takes scalars and vectors, and string literals for %s");
    Record.ArgSizes.push_back(
        B.getDataLayout().getTypeAllocSize(Argument->getType()));
    size_t End = Dwords.size() + divideCeil(Record.ArgSizes.back(), 4);
    append_range(Dwords, B.toDwords(Argument));
    Dwords.resize(End, B.getInt32(0));
  }
  unsigned Number = addPrintfRecord(*Call.getModule(), Record);
  replaceAndErase(Call, writeRecord(Call, BufferParameter, Number, Dwords));
}

PreservedAnalyses LowerPrintfPass::run(Module &M, ModuleAnalysisManager &) {
  if (!M.getFunction("printf"))
    return PreservedAnalyses::all();
  for (Function *F : getKernels(M)) {
    auto Calls = collect<CallBase>(
        *F, [](CallBase &C) { return getCalleeName(C) == "printf"; });
    if (Calls.empty())
      continue;
    addNeeds(*F, NeedsPrintf);
    uint64_t BufferParameter =
        findImplicitArguments(describeKernel(*F), ArgSemantic::PrintfBuffer)
            .front();
    for (CallBase *Call : Calls)
      for (CallBase *Part : specializeArgument(*Call, 0))
        lowerCall(*Part, BufferParameter);
  }
  return PreservedAnalyses::none();
}
