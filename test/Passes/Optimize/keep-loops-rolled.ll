; RUN: %opt -passes=clover-keep-loops-rolled %s | FileCheck %s

; CHECK-LABEL: @no_array(
; CHECK: br i1 %more, {{.*}}, !llvm.loop
define void @no_array(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr addrspace(1) %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK: br i1 %more, label %loop, label %end{{$}}
define void @unchanged(ptr addrspace(5) %array) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %i
  store i32 0, ptr addrspace(5) %element
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK: !"llvm.loop.unroll.disable"
