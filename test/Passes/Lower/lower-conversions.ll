; RUN: %opt -passes=clover-lower-conversions %s | FileCheck %s

; CHECK-LABEL: @from_small(
; CHECK-NEXT: [[DWORD:%.*]] = sext i8 %x to i32
; CHECK-NEXT: sitofp i32 [[DWORD]] to float
define float @from_small(i8 %x) {
  %real = sitofp i8 %x to float
  ret float %real
}

; CHECK-LABEL: @from_wide(
; CHECK: call i32 @llvm.ctlz.i32(
; CHECK: [[LEADING:%.*]] = uitofp i32
; CHECK: fmul float [[LEADING]],
define float @from_wide(i64 %x) {
  %real = uitofp i64 %x to float
  ret float %real
}

; CHECK-LABEL: @to_wide(
; CHECK-COUNT-2: fptoui float {{%.*}} to i32
; CHECK-NOT: fptoui
; CHECK: ret i64
define i64 @to_wide(float %x) {
  %whole = fptoui float %x to i64
  ret i64 %whole
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: fptosi float %x to i32
; CHECK-NEXT: uitofp i64 %y to double
define void @unchanged(float %x, i64 %y) {
  %whole = fptosi float %x to i32
  %real = uitofp i64 %y to double
  ret void
}
