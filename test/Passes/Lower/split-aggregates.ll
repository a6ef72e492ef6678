; RUN: %opt -passes=clover-split-aggregates,dce %s | FileCheck %s

; CHECK-LABEL: @chosen(
; CHECK-NEXT: [[MEMBER:%.*]] = select i1 %c, float %x, float 2.0
; CHECK-NEXT: ret float [[MEMBER]]
define float @chosen(i1 %c, float %x) {
  %built = insertvalue { i32, float } poison, float %x, 1
  %either = select i1 %c, { i32, float } %built, { i32, float } { i32 1, float 2.0 }
  %member = extractvalue { i32, float } %either, 1
  ret float %member
}

; CHECK-LABEL: @unchanged(
; CHECK: extractvalue { i32, i1 } %pair, 1
define i1 @unchanged(i32 %x) {
  %pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %x, i32 1)
  %carry = extractvalue { i32, i1 } %pair, 1
  ret i1 %carry
}
