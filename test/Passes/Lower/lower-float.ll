; RUN: %opt -passes=clover-lower-float %s | FileCheck %s
; RUN: not %opt -passes=clover-lower-float -mcpu=barts %s 2>&1 | grep 'this chip has no double precision'

; CHECK-LABEL: @doubles(
; CHECK: call { i32, i32 } @clover.op.add_64(
; CHECK: call double @__clover_divide_f64(
; CHECK: call i32 @__clover_f64_to_i32(
define i32 @doubles(double %x, double %y) {
  %sum = fadd double %x, %y
  %quotient = fdiv double %sum, %y
  %whole = fptosi double %quotient to i32
  ret i32 %whole
}

; The infinities and the NaNs start at 0x7FF00000.
; CHECK-LABEL: @is_not_finite(
; CHECK: [[ABOVE:%.*]] = icmp uge i32 {{%.*}}, 2146435072
; CHECK: ret i1 [[ABOVE]]
define i1 @is_not_finite(double %x) {
  %result = call i1 @llvm.is.fpclass.f64(double %x, i32 519)
  ret i1 %result
}

; CHECK-LABEL: @floats(
; CHECK: fdiv float 1.0
; CHECK: call float @llvm.roundeven.f32(
; CHECK: call float @_Z3powff(
define float @floats(float %x, float %y) {
  %quotient = fdiv float %x, %y
  %power = call float @llvm.pow.f32(float %quotient, float %y)
  ret float %power
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: %sum = fadd float %x, %y
; CHECK-NEXT: fdiv arcp float %sum, %y
define float @unchanged(float %x, float %y) {
  %sum = fadd float %x, %y
  %quotient = fdiv arcp float %sum, %y
  ret float %quotient
}
