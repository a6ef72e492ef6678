; RUN: %opt -passes=clover-lower-constant-divisions %s | FileCheck %s

; 0xCCCCCCCCCCCCCCCD is 2^67 / 10, rounded up.
; CHECK-LABEL: @tenth(
; CHECK: mul i128 {{%.*}}, 14757395258967641293
; CHECK: lshr i64 {{%.*}}, 3
define i64 @tenth(i64 %x) {
  %result = udiv i64 %x, 10
  ret i64 %result
}

; CHECK-LABEL: @byte(
; CHECK: mul i32 {{%.*}}, 21846
define i8 @byte(i8 %x) {
  %result = udiv i8 %x, 3
  ret i8 %result
}

; CHECK-LABEL: @signed_eighth(
; CHECK-NEXT: [[SIGN:%.*]] = ashr i32 %x, 31
; CHECK-NEXT: [[BIAS:%.*]] = and i32 [[SIGN]], 7
; CHECK-NEXT: [[BIASED:%.*]] = add i32 %x, [[BIAS]]
; CHECK-NEXT: ashr i32 [[BIASED]], 3
define i32 @signed_eighth(i32 %x) {
  %result = sdiv i32 %x, 8
  ret i32 %result
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: urem i32 10, %x
define i32 @unchanged(i32 %x) {
  %result = urem i32 10, %x
  ret i32 %result
}
