; RUN: %opt -passes=clover-split-integers,adce %s | FileCheck %s --implicit-check-not='{{ (i8|i16|i64|half)}}'

; CHECK-LABEL: @carry(
; CHECK-NEXT: [[CARRY:%.*]] = call range(i32 0, 2) i32 @clover.op.addc_uint(i32 %x, i32 %y)
; CHECK-NEXT: ret i32 [[CARRY]]
define i32 @carry(i32 %x, i32 %y) {
  %wide_x = zext i32 %x to i64
  %wide_y = zext i32 %y to i64
  %sum = add i64 %wide_x, %wide_y
  %shifted = lshr i64 %sum, 32
  %high = trunc i64 %shifted to i32
  ret i32 %high
}

; CHECK-LABEL: @signed_product(
; CHECK-NEXT: [[HIGH:%.*]] = call i32 @clover.op.mulhi_int(i32 %x, i32 %x)
; CHECK-NEXT: ret i32 [[HIGH]]
define i32 @signed_product(i32 %x) {
  %wide = sext i32 %x to i64
  %square = mul i64 %wide, %wide
  %shifted = lshr i64 %square, 32
  %high = trunc i64 %shifted to i32
  ret i32 %high
}

; The sum needs no mask until it is compared.
; CHECK-LABEL: @small(
; CHECK-NEXT: [[SUM:%.*]] = add i32 %x, 3
; CHECK-NEXT: [[BYTE:%.*]] = and i32 [[SUM]], 255
; CHECK-NEXT: icmp ult i32 [[BYTE]], 200
define i1 @small(i32 %x) {
  %byte = trunc i32 %x to i8
  %sum = add i8 %byte, 3
  %less = icmp ult i8 %sum, 200
  ret i1 %less
}

; CHECK-LABEL: @counter(
; CHECK:      [[LOW:%.*]] = phi i32 [ -1, %entry ], [ [[NEXT_LOW:%.*]], %loop ]
; CHECK-NEXT: [[HIGH:%.*]] = phi i32 [ 0, %entry ], [ [[NEXT_HIGH:%.*]], %loop ]
; CHECK:      [[NEXT_LOW]] = add i32 [[LOW]], 1
; CHECK:      [[NEXT_HIGH]] = add i32 [[HIGH]],
; CHECK-NEXT: icmp ult i32 [[NEXT_HIGH]], 2
define void @counter() {
entry:
  br label %loop
loop:
  %count = phi i64 [ 4294967295, %entry ], [ %next, %loop ]
  %next = add i64 %count, 1
  %more = icmp ult i64 %next, 8589934592
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @widen(
; CHECK: call i32 @clover.op.flt16_to_flt32(
define float @widen(i32 %bits) {
  %low = trunc i32 %bits to i16
  %narrow = bitcast i16 %low to half
  %wide = fpext half %narrow to float
  ret float %wide
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: %sum = add nsw i32 %x, 1
; CHECK-NEXT: %bit = trunc i32 %sum to i1
define i1 @unchanged(i32 %x) {
  %sum = add nsw i32 %x, 1
  %bit = trunc i32 %sum to i1
  ret i1 %bit
}
