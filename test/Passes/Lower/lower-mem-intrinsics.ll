; RUN: %opt -passes=clover-lower-mem-intrinsics %s | FileCheck %s

; CHECK-LABEL: @short_move(
; CHECK: load <4 x i32>
; CHECK: load i32
; CHECK: store <4 x i32>
; CHECK: store i32
define void @short_move(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) align 4 %to, ptr addrspace(1) align 4 %from, i32 20, i1 false)
  ret void
}

; CHECK-LABEL: @long_fill(
; CHECK: phi i32
; CHECK: store <4 x i32> zeroinitializer
define void @long_fill(ptr addrspace(1) %to) {
  call void @llvm.memset.p1.i32(ptr addrspace(1) align 4 %to, i8 0, i32 1024, i1 false)
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: store [2 x i32] zeroinitializer
define void @unchanged(ptr addrspace(1) %to) {
  store [2 x i32] zeroinitializer, ptr addrspace(1) %to
  ret void
}
