; RUN: %opt -passes=clover-bypass-divisions %s | FileCheck %s

; CHECK-LABEL: @wide(
; CHECK-DAG: udiv i32
; CHECK-DAG: udiv i64 %x, %y
define i64 @wide(i64 %x, i64 %y) {
  %q = udiv i64 %x, %y
  ret i64 %q
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: udiv i64 %x, 10
; CHECK-NEXT: ret
define i64 @unchanged(i64 %x) {
  %q = udiv i64 %x, 10
  ret i64 %q
}
