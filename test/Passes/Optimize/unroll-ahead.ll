; RUN: %opt -passes=clover-unroll-ahead,verify %s | FileCheck %s

; CHECK-LABEL: @any_stride(
; CHECK-COUNT-4: icmp slt
; CHECK:         br i1 %{{.*}}, label %ahead, label %rest
; CHECK:       ahead:
; CHECK-COUNT-4: load
; CHECK:         br i1 %{{.*}}, label %ahead, label %rest
; CHECK:       loop:
; CHECK-NEXT:    %i = phi i32 [ %{{.*}}, %rest ], [ %next, %loop ]
define void @any_stride(ptr addrspace(1) %p, i32 %n, i32 %stride) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %value = load i32, ptr addrspace(1) %element
  %next = add i32 %i, %stride
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The test needs what the loop reads.
; CHECK-LABEL: @unchanged(
; CHECK-NOT: ahead
define void @unchanged(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %next = load i32, ptr addrspace(1) %element
  %more = icmp slt i32 %i, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
