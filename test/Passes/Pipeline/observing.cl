// The passes of both pipelines show in LLVM's dumps and timings.
// RUN: %clover %s -o %t -mllvm -print-after=clover-hoist-queries,clover-split-integers 2>&1 | FileCheck %s
// CHECK: IR Dump After clover::HoistQueriesPass on k
// CHECK: udiv i64
// CHECK: IR Dump After clover::SplitIntegersPass on k
// CHECK: @clover.op.mulhi_uint(

// RUN: %clover %s -o %t -ftime-report 2>&1 | FileCheck --check-prefix=TIME %s
// TIME-DAG: clover::HoistQueriesPass
// TIME-DAG: GVNPass
// TIME-DAG: clover::LowerMemoryPass

kernel void k(global ulong *p) { p[get_global_id(0)] /= 10; }
