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
#include "AMDGPUClover/CloverOperations.h"
#include "MCTargetDesc/R600MCTargetDesc.h"

using namespace llvm;

SDValue clover::lowerOperationCall(TargetLowering::CallLoweringInfo &CLI,
                                   SmallVectorImpl<SDValue> &Results) {
  const Function *Callee = CLI.CB ? CLI.CB->getCalledFunction() : nullptr;
  if (!Callee || !Callee->getName().starts_with(OperationPrefix))
    return SDValue();

  SelectionDAG &DAG = CLI.DAG;
  SmallVector<SDValue, 16> Operands(CLI.OutVals.begin(), CLI.OutVals.end());
  for (SDValue &Field :
       MutableArrayRef(Operands).take_front(OperationFields().size()))
    Field = DAG.getTargetConstant(Field->getAsZExtVal(), CLI.DL, MVT::i32);
  Operands.push_back(CLI.Chain);
  const EVT Types[] = {MVT::i32, MVT::i32, MVT::i32, MVT::i32, MVT::Other};
  SDNode *Node =
      DAG.getMachineNode(R600::CLOVER_OPERATION, CLI.DL, Types, Operands);

  CLI.IsTailCall = false;
  for (unsigned I = 0; I != CLI.Ins.size(); ++I)
    Results.emplace_back(Node, I);
  return SDValue(Node, std::size(Types) - 1);
}
