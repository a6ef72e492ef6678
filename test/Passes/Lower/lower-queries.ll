; RUN: %opt -passes=clover-lower-queries %s | FileCheck %s

; CHECK:      @sizes({{.*}}) #[[ADAPTS:[0-9]+]]
; CHECK-NEXT: @clover.op.read_parameter(i32 0, i32 0, i32 4, i32 0)
; CHECK-NEXT: range(i32 1, 257) i32 @clover.op.read_parameter(i32 0, i32 0, i32 32, i32 0)
; CHECK-NEXT: load i32, ptr addrspace(7) inttoptr (i32 40 to ptr addrspace(7))
define amdgpu_kernel void @sizes(i32 %argument) {
  %groups = call i32 @llvm.r600.read.ngroups.y()
  %items = call range(i32 1, 257) i32 @llvm.r600.read.local.size.z()
  %implicit = call ptr addrspace(7) @llvm.r600.implicitarg.ptr()
  %dimensions = load i32, ptr addrspace(7) %implicit
  ret void
}

; The ids are in registers.
; CHECK:      @unchanged() {
; CHECK-NEXT: call i32 @llvm.r600.read.tidig.x()
define amdgpu_kernel void @unchanged() {
  %item = call i32 @llvm.r600.read.tidig.x()
  ret void
}

; CHECK: #[[ADAPTS]] = { "clover-adapts-to-group-size" }
