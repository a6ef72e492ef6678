; RUN: %opt -passes=clover-split-vector-casts %s | FileCheck %s

; CHECK-LABEL: @join(
; CHECK-NOT: bitcast
; CHECK:     shl i32 {{%.*}}, 16
; CHECK:     ret i32
define i32 @join(<2 x i16> %halves) {
  %whole = bitcast <2 x i16> %halves to i32
  ret i32 %whole
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: bitcast <2 x i32> %bits to <2 x float>
define <2 x float> @unchanged(<2 x i32> %bits) {
  %numbers = bitcast <2 x i32> %bits to <2 x float>
  ret <2 x float> %numbers
}
