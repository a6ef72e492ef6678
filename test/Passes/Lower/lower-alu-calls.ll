; RUN: %opt -passes=clover-lower-alu-calls %s | FileCheck %s

declare i32 @__clover_alu_bfe_uint(i32, i32, i32)
declare i32 @__clover_alu_mul_uint24(i32, i32)
declare i32 @__clover_alu_mova_int(i32)

; CHECK-LABEL: @variable(
; CHECK-NEXT: call i32 @clover.op.bfe_uint(i32 %x, i32 %offset, i32 8)
define i32 @variable(i32 %x, i32 %offset) {
  %field = call i32 @__clover_alu_bfe_uint(i32 %x, i32 %offset, i32 8)
  ret i32 %field
}

; CHECK-LABEL: @constant(
; CHECK-DAG: [[SHIFTED:%.*]] = lshr i32 %x, 4
; CHECK-DAG: and i32 [[SHIFTED]], 255
define i32 @constant(i32 %x) {
  %field = call i32 @__clover_alu_bfe_uint(i32 %x, i32 4, i32 8)
  ret i32 %field
}

; CHECK-LABEL: @factors(
; CHECK-NEXT: [[PRODUCT:%.*]] = call i32 @clover.op.mul_uint24(i32 %x, i32 %y)
; CHECK-NEXT: [[LOW:%.*]] = and i32 [[PRODUCT]], 16777215
; CHECK-NEXT: mul i32 [[LOW]], 12
define i32 @factors(i32 %x, i32 %y) {
  %variable = call i32 @__clover_alu_mul_uint24(i32 %x, i32 %y)
  %constant = call i32 @__clover_alu_mul_uint24(i32 %variable, i32 12)
  ret i32 %constant
}

; Only some instructions are on offer.
; CHECK-LABEL: @unchanged(
; CHECK-NEXT: call i32 @__clover_alu_mova_int(
define i32 @unchanged(i32 %x) {
  %result = call i32 @__clover_alu_mova_int(i32 %x)
  ret i32 %result
}
