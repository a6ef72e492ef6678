; RUN: %opt -passes=clover-narrow-products %s | FileCheck %s --check-prefixes=CHECK,CYPRESS
; RUN: %opt -passes=clover-narrow-products -mcpu=cayman %s | FileCheck %s --check-prefixes=CHECK,CAYMAN

; CHECK-LABEL: @masked(
; CHECK: call i32 @clover.op.muladd_uint24(i32 %x, i32 1000, i32 %z)
define i32 @masked(i32 %x, i32 %z) {
  %low = and i32 %x, 16777215
  %product = mul i32 %low, 1000
  %sum = add i32 %product, %z
  ret i32 %sum
}

; The shift drops what the multiplier would not see.
; CHECK-LABEL: @long_shift(
; CHECK: call i32 @clover.op.muladd_uint24(i32 %x, i32 256, i32 %z)
define i32 @long_shift(i32 %x, i32 %z) {
  %product = shl i32 %x, 8
  %sum = add i32 %product, %z
  ret i32 %sum
}

; CHECK-LABEL: @short_shift(
; CHECK: shl i32 %x, 7
define i32 @short_shift(i32 %x, i32 %z) {
  %product = shl i32 %x, 7
  %sum = add i32 %product, %z
  ret i32 %sum
}

; CHECK-LABEL: @signed(
; CYPRESS: mul i32
; CAYMAN:  call i32 @clover.op.mul_int24(
define i32 @signed(i32 %x) {
  %high = ashr i32 %x, 16
  %product = mul i32 %high, %high
  ret i32 %product
}

; CHECK-LABEL: @unchanged(
; CHECK: mul i32 %low, 1000
define i32 @unchanged(i32 %x) {
  %low = and i32 %x, 33554431
  %product = mul i32 %low, 1000
  ret i32 %product
}
