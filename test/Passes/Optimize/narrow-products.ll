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
