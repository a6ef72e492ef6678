; RUN: %opt -passes='clover-if<vectors;no-kernel>(instsimplify)' %s | FileCheck %s
; RUN: not %opt -passes='clover-if<vector>(instsimplify)' %s 2>&1 | grep "no condition is called 'vector'; there are arrays,"
; RUN: not %opt -passes='clover-if<vectors>(instsimple)' %s 2>&1 | grep "unknown function pass 'instsimple'"

; CHECK-LABEL: @meets_both(
; CHECK-NEXT: ret <2 x i32> %x
define <2 x i32> @meets_both(<2 x i32> %x) {
  %same = add <2 x i32> %x, zeroinitializer
  ret <2 x i32> %same
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: add <2 x i32>
define amdgpu_kernel void @unchanged(<2 x i32> %x) {
  %same = add <2 x i32> %x, zeroinitializer
  ret void
}
