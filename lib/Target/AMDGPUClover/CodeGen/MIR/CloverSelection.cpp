//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Carries Clover's operations through the SelectionDAG.
//
//===----------------------------------------------------------------------===//

#include "CloverSelection.h"
#include "AMDGPUClover/Utils/CloverOperationCalls.h"
#include "MCTargetDesc/R600MCTargetDesc.h"

using namespace llvm;

SDValue clover::lowerOperationCall(TargetLowering::CallLoweringInfo &CLI,
                                   SmallVectorImpl<SDValue> &Results) {
  std::optional<Operation> Op = CLI.CB ? getOperation(*CLI.CB) : std::nullopt;
  if (!Op)
    return SDValue();

  SelectionDAG &DAG = CLI.DAG;
  SmallVector<SDValue, 16> Operands;
  for (uint32_t Field : encodeOperation(*Op))
    Operands.push_back(DAG.getTargetConstant(Field, CLI.DL, MVT::i32));
  append_range(Operands, drop_begin(CLI.OutVals, countFieldArguments(*Op)));
  Operands.push_back(CLI.Chain);
  const EVT Types[] = {MVT::i32, MVT::i32, MVT::i32, MVT::i32, MVT::Other};
  SDNode *Node =
      DAG.getMachineNode(R600::CLOVER_OPERATION, CLI.DL, Types, Operands);

  CLI.IsTailCall = false;
  for (unsigned I = 0; I != CLI.Ins.size(); ++I)
    Results.emplace_back(Node, I);
  return SDValue(Node, std::size(Types) - 1);
}
