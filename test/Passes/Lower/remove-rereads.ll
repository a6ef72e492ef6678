; RUN: %opt -passes=clover-remove-rereads %s | FileCheck %s

; CHECK-LABEL: @same_block(
; CHECK:      [[BEFORE:%.*]] = load i32, ptr addrspace(1) %from
; CHECK-NEXT: store i32 7, ptr addrspace(1) %to
; CHECK-NEXT: [[SAME:%.*]] = icmp eq ptr addrspace(1) %to, %from
; CHECK-NEXT: select i1 [[SAME]], i32 7, i32 [[BEFORE]]
define amdgpu_kernel void @same_block(ptr addrspace(1) %p, i32 %i, i32 %j) {
  %to = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %from = getelementptr i32, ptr addrspace(1) %p, i32 %j
  store i32 7, ptr addrspace(1) %to
  %value = load i32, ptr addrspace(1) %from
  ret void
}

; CHECK: @past_a_fence({{.*}}) #[[HIDDEN:[0-9]+]]
define amdgpu_kernel void @past_a_fence(ptr addrspace(1) %p) {
  store i32 7, ptr addrspace(1) %p
  fence seq_cst
  %value = load i32, ptr addrspace(1) %p
  ret void
}

; CHECK:      @unchanged(ptr addrspace(1) %p) {
; CHECK-NEXT: store i32 7
; CHECK-NEXT: getelementptr
; CHECK-NEXT: load i32
define amdgpu_kernel void @unchanged(ptr addrspace(1) %p) {
  store i32 7, ptr addrspace(1) %p
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  %value = load i32, ptr addrspace(1) %next
  ret void
}

; CHECK: #[[HIDDEN]] = { "clover-needs"="128" "clover-reread"="argument 0" }
