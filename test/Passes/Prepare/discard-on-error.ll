; RUN: not llc -mtriple=r600-clover -mcpu=rv770 %s -o %t -print-after=clover-discard-on-error 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=define
; CHECK: error: r600-clover does not support
; CHECK: IR Dump After {{.*}}DiscardOnErrorPass

; RUN: %opt -passes=clover-discard-on-error %s | FileCheck --check-prefix=UNCHANGED %s
; UNCHANGED: define amdgpu_kernel void @k()
define amdgpu_kernel void @k() {
  ret void
}
