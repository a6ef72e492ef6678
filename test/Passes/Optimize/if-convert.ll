; RUN: %opt -passes=clover-if-convert %s | FileCheck %s

; CHECK-LABEL: @short(
; CHECK:      %y = xor i32 %x, 5
; CHECK-NEXT: [[RESULT:%.*]] = select i1 %c, i32 %y, i32 %x
; CHECK-NEXT: ret i32 [[RESULT]]
define i32 @short(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %end
then:
  %y = xor i32 %x, 5
  br label %end
end:
  %result = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @unchanged(
; CHECK: br i1 %c
define i32 @unchanged(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %end
then:
  %y = call i32 @clover.op.lds_read(i32 0, i32 0, i32 0, i32 16777216, i32 %x)
  br label %end
end:
  %result = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %result
}

declare i32 @clover.op.lds_read(i32, i32, i32, i32, i32)
