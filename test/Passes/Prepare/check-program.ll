; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{check} = %opt -passes=clover-check-program
; RUN: not %{check} call.ll 2>&1 | grep "undefined function 'lost(uint)' in kernel 'k'"
; RUN: not %{check} operation.ll 2>&1 | grep "undefined function 'clover.op.fetch'"
; RUN: not %{check} address.ll 2>&1 | grep "cannot take the address of 'helper'"
; RUN: not %{check} variable.ll 2>&1 | grep "variable 'count' must be in the constant address space"
; RUN: not %{check} -mcpu=cedar unchanged.ll 2>&1 | grep "kernel 'k' is for hemlock, not cedar"
; RUN: %{check} unchanged.ll | grep 'call .*@printf'

;--- call.ll
declare void @_Z4lostj(i32)

define amdgpu_kernel void @k() {
  call void @_Z4lostj(i32 1)
  ret void
}

;--- operation.ll
declare void @clover.op.fetch(i32)

define amdgpu_kernel void @k(i32 %n) {
  call void @clover.op.fetch(i32 %n)
  ret void
}

;--- address.ll
@functions = addrspace(4) constant ptr @helper

define internal void @helper() {
  ret void
}

;--- variable.ll
@count = addrspace(1) global i32 0

;--- unchanged.ll
declare i32 @printf(ptr addrspace(4), ...)

define amdgpu_kernel void @k(ptr addrspace(4) %format) "target-cpu"="hemlock" {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %format)
  ret void
}
