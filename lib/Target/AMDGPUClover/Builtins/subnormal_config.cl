// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tells libclc which denormals the card keeps.

bool __clc_fp16_subnormals_supported(void) { return true; }
bool __clc_fp32_subnormals_supported(void) { return false; }
bool __clc_fp64_subnormals_supported(void) { return true; }
