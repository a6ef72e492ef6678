// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the tests of the card's rules have in common.

#ifndef R600_TEST_UNIT_RULES_H
#define R600_TEST_UNIT_RULES_H

#include "Assembler.h"
#include "common/Device.h"

namespace r600::test {

using namespace isa::assembler;
using isa::AluOp;
using isa::CfOp;

/// Returns the rule that \p Action breaks, or "".
std::string brokenRule(auto Action) {
  try {
    Action();
    return "";
  } catch (const Fault &F) {
    return F.rule();
  } catch (const DeviceError &E) {
    return E.Cause.value().rule();
  }
}

} // namespace r600::test

#endif // R600_TEST_UNIT_RULES_H
