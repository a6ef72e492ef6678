; RUN: %opt -passes=clover-reassociate,dce %s | FileCheck %s

; CHECK-LABEL: @invariant(
; CHECK:      [[BOTH:%.*]] = add i32 %a, %b
; CHECK:      loop:
; CHECK:      [[SUM:%.*]] = add i32 [[BOTH]], %i
; CHECK:      store volatile i32 [[SUM]]
define void @invariant(ptr addrspace(1) %p, i32 %a, i32 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %first = add i32 %a, %i
  %sum = add i32 %first, %b
  store volatile i32 %sum, ptr addrspace(1) %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The address of the first fetch is in its buffer, so the second can add to it.
; CHECK-LABEL: @offsets(
; CHECK-NEXT: call i32 @clover.op.fetch.1.1(i32 1, i32 4, i32 0, i32 2, i32 %base)
; CHECK-NEXT: call i32 @clover.op.fetch.1.1(i32 1, i32 4, i32 64, i32 2, i32 %base)
define void @offsets(i32 %base) {
  call i32 @clover.op.fetch.1.1(i32 1, i32 4, i32 0, i32 2, i32 %base)
  %further = add i32 %base, 64
  call i32 @clover.op.fetch.1.1(i32 1, i32 4, i32 0, i32 2, i32 %further)
  ret void
}

; Here the base alone may be below zero.
; CHECK-LABEL: @unchanged(
; CHECK-NEXT: [[ADDRESS:%.*]] = add i32 %base, 64
; CHECK-NEXT: call i32 @clover.op.fetch.1.1(i32 1, i32 4, i32 0, i32 2, i32 [[ADDRESS]])
define void @unchanged(i32 %base) {
  %further = add i32 %base, 64
  call i32 @clover.op.fetch.1.1(i32 1, i32 4, i32 0, i32 2, i32 %further)
  ret void
}

declare i32 @clover.op.fetch.1.1(i32, i32, i32, i32, i32)
