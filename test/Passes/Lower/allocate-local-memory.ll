; RUN: %opt -passes=clover-allocate-local-memory %s | FileCheck %s

@byte = internal addrspace(3) global i8 poison
@words = internal addrspace(3) global [3 x i32] poison

; CHECK-LABEL: @arrays(
; CHECK-SAME: #[[ARRAYS:[0-9]+]]
; CHECK: store i8 0, ptr addrspace(3) null
; CHECK: store i32 0, ptr addrspace(3) inttoptr (i32 4 to ptr addrspace(3))
define amdgpu_kernel void @arrays(ptr addrspace(3) align 64 %argument) {
  store i8 0, ptr addrspace(3) @byte
  store i32 0, ptr addrspace(3) @words
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK-SAME: #[[NONE:[0-9]+]]
; CHECK-NEXT: store i32 0, ptr addrspace(1) %buffer
define amdgpu_kernel void @unchanged(ptr addrspace(1) %buffer) {
  store i32 0, ptr addrspace(1) %buffer
  ret void
}

; CHECK: #[[ARRAYS]] = { "amdgpu-lds-size"="64" "clover-local-arg-base"="64" }
; CHECK: #[[NONE]] = { "amdgpu-lds-size"="0" }
