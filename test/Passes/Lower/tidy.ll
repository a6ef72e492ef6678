; RUN: %opt -passes=clover-tidy %s | FileCheck %s

; CHECK-LABEL: @untidy(
; CHECK-NOT: never:
; CHECK:     %first = phi i32 [ 64, %entry ], [ %x, %then ]
; CHECK-NEXT: %unchanged = phi
; CHECK-NEXT: add i32 %first, %first
define i32 @untidy(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
never:
  ret i32 0
end:
  %first = phi i32 [ ptrtoint (ptr addrspace(3) inttoptr (i32 64 to ptr addrspace(3)) to i32), %entry ], [ %x, %then ]
  %second = phi i32 [ 64, %entry ], [ %x, %then ]
  %unchanged = phi i32 [ 65, %entry ], [ %x, %then ]
  %sum = add i32 %first, %second
  ret i32 %sum
}
