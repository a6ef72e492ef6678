; RUN: %opt -passes='clover-split-blocks<2>' %s | FileCheck %s

; CHECK-LABEL: @long(
; CHECK-NEXT: %a = add
; CHECK-NEXT: br label
; CHECK:      %b = add
; CHECK-NEXT: %c = add
; CHECK-NEXT: ret
define i32 @long(i32 %x) {
  %a = add i32 %x, 1
  %b = add i32 %a, 2
  %c = add i32 %b, 3
  ret i32 %c
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: %a = add
; CHECK-NEXT: ret
define i32 @unchanged(i32 %x) {
  %a = add i32 %x, 1
  ret i32 %a
}
