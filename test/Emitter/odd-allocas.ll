; Stack slots that no OpenCL source has get an error, and never a crash.
; RUN: split-file %s %t
; RUN: not llc -mtriple=r600-clover -filetype=obj %t/flat.ll -o %t/out 2>&1 | grep 'alloca on amdgpu must be in addrspace(5)'
; RUN: not llc -mtriple=r600-clover -filetype=obj %t/loop.ll -o %t/out 2>&1 | FileCheck %s
; CHECK: kernel 'k' has a private array whose size is not a constant

;--- flat.ll
define amdgpu_kernel void @k(i32 %i) {
  %slot = alloca <32 x i64>
  %at = getelementptr i64, ptr %slot, i32 %i
  store volatile i64 1, ptr %at
  ret void
}

;--- loop.ll
define amdgpu_kernel void @k(i32 %count, i1 %again) {
  br label %loop
loop:
  %slot = alloca i1, i32 %count, addrspace(5)
  store volatile i1 true, ptr addrspace(5) %slot
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
