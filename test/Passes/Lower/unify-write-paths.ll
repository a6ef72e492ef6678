; RUN: %opt -passes=clover-unify-write-paths %s | FileCheck %s

declare void @clover.op.atomic(i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare void @clover.op.store.3.0(i32, i32, i32, i32, i32, i32, i32)

; The fourth argument is the memory. Only the first store shares the atomic's.
; CHECK-LABEL: @k(
; CHECK:      @clover.op.atomic.2.0(i32 0, i32 2, i32 0, i32 4, i32 10, i32 1)
; CHECK-NEXT: @clover.op.atomic.2.0(i32 0, i32 2, i32 0, i32 4, i32 11, i32 2)
; CHECK-NEXT: @clover.op.store.3.0(i32 0, i32 0, i32 0, i32 8, i32 %unchanged,
define void @k(i32 %unchanged) {
  call void @clover.op.atomic(i32 0, i32 7, i32 0, i32 4, i32 0, i32 1, i32 poison, i32 poison, i32 poison)
  call void @clover.op.store.3.0(i32 0, i32 0, i32 0, i32 4, i32 10, i32 1, i32 2)
  call void @clover.op.store.3.0(i32 0, i32 0, i32 0, i32 8, i32 %unchanged, i32 1, i32 2)
  ret void
}
