; RUN: %opt -passes=clover-lower-integer-intrinsics %s | FileCheck %s

; CHECK-LABEL: @saturate(
; CHECK:      [[SUM:%.*]] = add i32 {{%.*}}, 200
; CHECK-NEXT: call i32 @llvm.smin.i32(i32 [[SUM]], i32 255)
define i8 @saturate(i8 %x) {
  %result = call i8 @llvm.uadd.sat.i8(i8 %x, i8 200)
  ret i8 %result
}

; CHECK-LABEL: @least(
; CHECK-NEXT: [[LESS:%.*]] = icmp slt i64 %x, 5
; CHECK-NEXT: select i1 [[LESS]], i64 %x, i64 5
define i64 @least(i64 %x) {
  %result = call i64 @llvm.smin.i64(i64 %x, i64 5)
  ret i64 %result
}

; CHECK-LABEL: @leading_zeros(
; CHECK:      [[COUNT:%.*]] = call i32 @llvm.ctlz.i32(
; CHECK-NEXT: sub i32 [[COUNT]], 16
define i16 @leading_zeros(i16 %x) {
  %result = call i16 @llvm.ctlz.i16(i16 %x, i1 false)
  ret i16 %result
}

; CHECK-LABEL: @rotate(
; CHECK: lshr i128 {{%.*}}, 7
define i64 @rotate(i64 %x) {
  %result = call i64 @llvm.fshr.i64(i64 %x, i64 %x, i64 71)
  ret i64 %result
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: call i32 @llvm.smin.i32(i32 %x, i32 5)
define i32 @unchanged(i32 %x) {
  %result = call i32 @llvm.smin.i32(i32 %x, i32 5)
  ret i32 %result
}
