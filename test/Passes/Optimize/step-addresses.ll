; RUN: %opt -passes=clover-step-addresses %s | FileCheck %s

; CHECK-LABEL: @column(
; CHECK:      [[STRIDE:%.*]] = shl i32 %pitch, 2
; CHECK:      %walk = phi ptr addrspace(1) [ %p, %entry ], [ [[NEXT:%.*]], %loop ]
; CHECK:      load i32, ptr addrspace(1) %walk
; CHECK:      [[NEXT]] = getelementptr i8, ptr addrspace(1) %walk, i32 [[STRIDE]]
define void @column(ptr addrspace(1) %p, i32 %n, i32 %pitch) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %row = mul i32 %i, %pitch
  %element = getelementptr i32, ptr addrspace(1) %p, i32 %row
  %value = load i32, ptr addrspace(1) %element
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK-NOT: %walk
; CHECK:     load i32, ptr addrspace(1) %element
define void @unchanged(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = mul i32 %i, %i
  %element = getelementptr i32, ptr addrspace(1) %p, i32 %square
  %value = load i32, ptr addrspace(1) %element
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
