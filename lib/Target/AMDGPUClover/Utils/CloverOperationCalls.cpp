//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Writes and reads the calls that stand for operations.
//
//===----------------------------------------------------------------------===//

#include "CloverOperationCalls.h"
#include "CloverInstructions.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::clover;

/// The callee's name gives the opcode, which is the first of OperationFields.
unsigned clover::countFieldArguments(const Operation &Op) {
  bool IsPlain = Op.getUnit() == Unit::ALU &&
                 !Op.has(OpcodeInfo::Reads | OpcodeInfo::Writes);
  return IsPlain ? 0 : OperationFields().size() - 1;
}

static FunctionCallee declare(Module &M, const Operation &Op,
                              unsigned NumSources, unsigned NumResults) {
  SmallString<32> Name = {OperationPrefix, Op.info().Name};
  if (NumSources != Op.info().NumSources || NumResults != Op.info().NumResults)
    raw_svector_ostream(Name) << '.' << NumSources << '.' << NumResults;

  Type *Dword = Type::getInt32Ty(M.getContext());
  Type *Result = NumResults == 0 ? Type::getVoidTy(M.getContext()) : Dword;
  if (NumResults > 1)
    Result = StructType::get(M.getContext(),
                             SmallVector<Type *, 4>(NumResults, Dword));
  SmallVector<Type *, 12> Parameters(countFieldArguments(Op) + NumSources,
                                     Dword);
  return M.getOrInsertFunction(
      Name, FunctionType::get(Result, Parameters, /*isVarArg=*/false));
}

CallInst *clover::createOperationCall(IRBuilderBase &B, const Operation &Op,
                                      ArrayRef<Value *> Sources,
                                      unsigned NumResults) {
  Module &M = *B.GetInsertBlock()->getModule();
  SmallVector<Value *, 12> Arguments(countFieldArguments(Op), B.getInt32(0));
  append_range(Arguments, Sources);
  CallInst *Call =
      B.CreateCall(declare(M, Op, Sources.size(), NumResults), Arguments);
  setFields(*Call, Op);

  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  if (!Op.Touches)
    Call->setDoesNotAccessMemory();
  else if (!Op.has(OpcodeInfo::Writes | OpcodeInfo::Orders) && !Op.IsVolatile)
    Call->setOnlyReadsMemory();
  return Call;
}

std::optional<Operation> clover::getOperation(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  StringRef Name = Call ? getCalleeName(*Call) : "";
  if (!Name.consume_front(OperationPrefix))
    return std::nullopt;
  std::optional<Opcode> Op = findOpcode(Name.split('.').first);
  if (!Op || Call->arg_size() < countFieldArguments({*Op}))
    return std::nullopt;

  OperationFields Fields = {uint32_t(*Op)};
  for (unsigned N : seq(countFieldArguments({*Op}))) {
    const auto *Field = dyn_cast<ConstantInt>(Call->getArgOperand(N));
    if (!Field)
      return std::nullopt;
    Fields[N + 1] = Field->getLimitedValue();
  }
  return decodeOperation(Fields);
}

void clover::setFields(CallBase &Call, const Operation &Op) {
  Type *Dword = Type::getInt32Ty(Call.getContext());
  OperationFields Fields = encodeOperation(Op);
  for (unsigned N : seq(countFieldArguments(Op)))
    Call.setArgOperand(N, ConstantInt::get(Dword, Fields[N + 1]));
}

MutableArrayRef<Use> clover::getSources(CallBase &Call) {
  return {Call.arg_begin() + countFieldArguments(*getOperation(Call)),
          Call.arg_end()};
}
