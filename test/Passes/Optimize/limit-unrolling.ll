; RUN: %opt -passes=clover-limit-unrolling %s | FileCheck %s

; CHECK-LABEL: @huge(
; CHECK: !llvm.loop [[HUGE:![0-9]+]]
define void @huge(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 1000000
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK: !llvm.loop [[UNCHANGED:![0-9]+]]
define void @unchanged(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 1000
  br i1 %more, label %loop, label %end, !llvm.loop !1
end:
  ret void
}

; CHECK:      [[HUGE]] = distinct !{[[HUGE]], [[DISABLE:![0-9]+]]}
; CHECK-NEXT: [[DISABLE]] = !{!"llvm.loop.unroll.disable"}
; CHECK-NEXT: [[UNCHANGED]] = distinct !{[[UNCHANGED]], [[FULL:![0-9]+]]}
; CHECK-NEXT: [[FULL]] = !{!"llvm.loop.unroll.full"}
!0 = distinct !{!0, !2}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.unroll.full"}
