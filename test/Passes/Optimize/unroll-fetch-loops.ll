; RUN: %opt -passes=clover-unroll-fetch-loops %s | FileCheck %s

; CHECK-LABEL: @reads(
; CHECK: br i1 %more, {{.*}}, !llvm.loop
define void @reads(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %value = load i32, ptr addrspace(1) %element
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK: br i1 %more, label %loop, label %end{{$}}
define void @unchanged(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %value = load i32, ptr addrspace(1) %element
  store i32 %value, ptr addrspace(1) %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @branches(
; CHECK: br i1 %more, {{.*}}, !llvm.loop
define void @branches(i1 %skips, i1 %more) {
entry:
  br label %loop
loop:
  br i1 %skips, label %latch, label %body
body:
  br label %latch
latch:
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK: !{!"llvm.loop.unroll.count", i32 4}
; CHECK: !{!"llvm.loop.unroll.runtime.disable"
