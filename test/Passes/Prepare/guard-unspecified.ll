; RUN: %opt -passes=clover-guard-unspecified %s | FileCheck %s

; CHECK-LABEL: @divide(
; CHECK-NEXT: [[ZERO:%.*]] = icmp eq i32 %y, 0
; CHECK-NEXT: [[SAFE:%.*]] = select i1 [[ZERO]], i32 1, i32 %y
; CHECK-NEXT: sdiv i32 %x, [[SAFE]]
define i32 @divide(i32 %x, i32 %y) {
  %q = sdiv i32 %x, %y
  ret i32 %q
}

; CHECK-LABEL: @convert(
; CHECK:      [[FROZEN:%.*]] = freeze i32 %n
; CHECK-NEXT: ret i32 [[FROZEN]]
define i32 @convert(float %x) {
  %n = fptosi float %x to i32
  ret i32 %n
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: %odd = or i32 %y, 1
; CHECK-NEXT: urem i32 %x, %odd
define i32 @unchanged(i32 %x, i32 %y) {
  %odd = or i32 %y, 1
  %r = urem i32 %x, %odd
  ret i32 %r
}
