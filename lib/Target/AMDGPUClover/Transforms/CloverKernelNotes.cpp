//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads and writes the attributes.
//
//===----------------------------------------------------------------------===//

#include "CloverKernelNotes.h"
#include "AMDGPUClover/Format/Container.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::clover;

KernelNotes KernelNotes::read(const Function &F) {
  return {uint32_t(F.getFnAttributeAsParsedInteger("clover-needs")),
          unsigned(F.getFnAttributeAsParsedInteger("clover-items")),
          unsigned(F.getFnAttributeAsParsedInteger("clover-mesa-items")),
          F.getFnAttribute("clover-reread").getValueAsString()};
}

void KernelNotes::write(Function &F) const {
  F.addFnAttr("clover-needs", utostr(Needs));
  F.addFnAttr("clover-items", utostr(RequiredItems));
  F.addFnAttr("clover-mesa-items", utostr(ItemsUnderMesa));
  F.addFnAttr("clover-reread", Reread);
}

unsigned KernelNotes::getItems() const {
  return RequiredItems != 0 ? RequiredItems : MaxWorkGroupSize;
}
