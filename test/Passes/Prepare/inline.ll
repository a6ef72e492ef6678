; RUN: %opt -passes='clover-inline(sroa)' %s | FileCheck %s

define i32 @leaf(i32 %x) {
  %variable = alloca i32, addrspace(5)
  store i32 %x, ptr addrspace(5) %variable
  %copy = load i32, ptr addrspace(5) %variable
  ret i32 %copy
}

define i32 @middle(i32 %x) {
  %same = call i32 @leaf(i32 %x)
  %next = add i32 %same, 1
  ret i32 %next
}

; CHECK-LABEL: @nested(
; CHECK-NEXT: [[NEXT:%.*]] = add i32 %x, 1
; CHECK-NEXT: store i32 [[NEXT]]
define amdgpu_kernel void @nested(ptr addrspace(1) %out, i32 %x) {
  %result = call i32 @middle(i32 %x)
  store i32 %result, ptr addrspace(1) %out
  ret void
}

define void @recursive() {
  call void @recursive()
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: call void @recursive()
define amdgpu_kernel void @unchanged() {
  call void @recursive()
  ret void
}
