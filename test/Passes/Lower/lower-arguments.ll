; RUN: %opt -passes=clover-lower-arguments %s | FileCheck %s

; CHECK:      define amdgpu_kernel void @k() {{.*}}!clover.records
; CHECK-NEXT: [[FIRST:%.*]] = call i32 @clover.op.read_parameter(i32 0, i32 0, i32 36, i32 0)
; CHECK-NEXT: [[BYTE:%.*]] = trunc i32 [[FIRST]] to i8
; CHECK-NEXT: [[SECOND:%.*]] = call i32 @clover.op.read_parameter(i32 0, i32 0, i32 40, i32 0)
; CHECK-NEXT: [[BLOCK:%.*]] = inttoptr i32 [[SECOND]] to ptr addrspace(3)
; CHECK-NEXT: [[ADDRESS:%.*]] = getelementptr i8, ptr addrspace(3) [[BLOCK]], i32 64
; CHECK-NEXT: store i8 [[BYTE]], ptr addrspace(3) [[ADDRESS]]
define amdgpu_kernel void @k(i8 %byte, ptr addrspace(3) %shared) "clover-local-arg-base"="64" {
  store i8 %byte, ptr addrspace(3) %shared
  ret void
}

; CHECK: define i32 @unchanged(i32 %x)
define i32 @unchanged(i32 %x) {
  ret i32 %x
}
