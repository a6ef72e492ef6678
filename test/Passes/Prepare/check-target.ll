; RUN: not %opt -mcpu=rv770 -passes=clover-check-target %s 2>&1 | FileCheck %s
; CHECK: error: r600-clover does not support the chip 'rv770'; choose one of aruba,

; RUN: not opt -mtriple=r600-clover-amdhsa -passes=clover-check-target %s -S 2>&1 | FileCheck --check-prefix=SYSTEM %s
; SYSTEM: error: 'r600-clover-amdhsa' is not a Clover target

; RUN: %opt -mcpu=sumo2 -passes=clover-check-target %s | FileCheck --check-prefix=UNCHANGED %s
; UNCHANGED: @k()
define amdgpu_kernel void @k() {
  ret void
}
