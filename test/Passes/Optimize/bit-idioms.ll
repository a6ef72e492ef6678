; RUN: %opt -passes=clover-bit-idioms,adce %s | FileCheck %s

; The value that is known last passes through one instruction.
; CHECK-LABEL: @majority(
; CHECK-NEXT: %late = add
; CHECK-NEXT: [[DIFFER:%.*]] = xor i32 [[EITHER:%[bc]]], %{{[bc]}}
; CHECK-NEXT: call i32 @clover.op.bfi(i32 [[DIFFER]], i32 %late, i32 [[EITHER]])
define i32 @majority(i32 %a, i32 %b, i32 %c) {
  %late = add i32 %a, %b
  %ab = and i32 %late, %b
  %ac = and i32 %late, %c
  %bc = and i32 %b, %c
  %two = xor i32 %ab, %ac
  %three = xor i32 %two, %bc
  ret i32 %three
}

; CHECK-LABEL: @swap(
; CHECK-COUNT-2: @clover.op.bit_align
; CHECK-NEXT: @clover.op.bfi(i32 16711935,
define i32 @swap(i32 %x) {
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  ret i32 %swapped
}

; CHECK-LABEL: @constant_first(
; CHECK-NEXT: call i32 @clover.op.add_int(i32 %x, i32 7)
define i32 @constant_first(i32 %x, i32 %y) {
  %early = add i32 %x, 7
  %sum = add i32 %early, %y
  ret i32 %sum
}

; CHECK-LABEL: @unchanged(
; CHECK-NOT: call
; CHECK: ret i32 %three
define i32 @unchanged(i32 %a, i32 %b, i32 %c) {
  %ab = and i32 %a, %b
  %ac = and i32 %a, %c
  %bc = or i32 %b, %c
  %two = xor i32 %ab, %ac
  %three = xor i32 %two, %bc
  ret i32 %three
}
