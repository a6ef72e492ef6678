; RUN: %opt -passes=clover-round-correctly %s | FileCheck %s

; CHECK-LABEL: @asks(
; CHECK-NEXT: call float @__clover_divide_f32(float %x, float %y)
; CHECK-NEXT: call float @__clover_sqrt_f32(
; CHECK-NEXT: fdiv arcp float
define float @asks(float %x, float %y) "clover-rounded-divide-sqrt" {
  %q = fdiv float %x, %y
  %root = call float @llvm.sqrt.f32(float %q)
  %fast = fdiv arcp float %root, %y
  ret float %fast
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: fdiv float %x, %y
define float @unchanged(float %x, float %y) {
  %q = fdiv float %x, %y
  ret float %q
}
