; RUN: %opt -passes=clover-lower-divisions %s | FileCheck %s --implicit-check-not='{{[su](div|rem) i}}'

; Floats hold these exactly, so one correction is enough.
; CHECK-LABEL: @shorts(
; CHECK: @clover.op.recip(
; CHECK: @clover.op.setge_uint(
; CHECK-NOT: @clover.op.setge_uint(
define i16 @shorts(i16 %x, i16 %y) {
  %result = udiv i16 %x, %y
  ret i16 %result
}

; CHECK-LABEL: @invariant(
; CHECK: @clover.op.recip(
; CHECK: loop:
; CHECK-COUNT-2: @clover.op.min_uint(
define void @invariant(ptr addrspace(1) %p, i32 %y) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %rest = urem i32 %i, %y
  store volatile i32 %rest, ptr addrspace(1) %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %y
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @longs(
; CHECK-COUNT-3: mul i128
define i64 @longs(i64 %x, i64 %y) {
  %result = sdiv i64 %x, %y
  ret i64 %result
}

; CHECK-LABEL: @wider(
; CHECK: udiv-do-while:
define i128 @wider(i128 %x, i128 %y) {
  %result = udiv i128 %x, %y
  ret i128 %result
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: fdiv float 1.0
define float @unchanged(float %x) {
  %result = fdiv float 1.0, %x
  ret float %result
}
