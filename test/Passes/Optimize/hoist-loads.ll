; RUN: %opt -passes=clover-hoist-loads %s | FileCheck %s

; CHECK-LABEL: @may_alias(
; CHECK-NEXT: [[OLD:%.*]] = load i32, ptr addrspace(1) %in
; CHECK-NEXT: store i32 7
; CHECK-NEXT: [[SAME:%.*]] = icmp eq ptr addrspace(1) %out, %in
; CHECK-NEXT: select i1 [[SAME]], i32 7, i32 [[OLD]]
define i32 @may_alias(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 7, ptr addrspace(1) %out
  %value = load i32, ptr addrspace(1) %in
  ret i32 %value
}

; CHECK-LABEL: @apart(
; CHECK-NEXT: getelementptr
; CHECK-NEXT: [[OLD:%.*]] = load
; CHECK-NEXT: store
; CHECK-NEXT: ret i32 [[OLD]]
define i32 @apart(ptr addrspace(1) %p) {
  store i32 7, ptr addrspace(1) %p
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  %value = load i32, ptr addrspace(1) %next
  ret i32 %value
}

; CHECK-LABEL: @unchanged_as_a_part_may_overlap(
; CHECK-NEXT: store
define i32 @unchanged_as_a_part_may_overlap(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i8 7, ptr addrspace(1) %out
  %value = load i32, ptr addrspace(1) %in
  ret i32 %value
}

; CHECK-LABEL: @unchanged_behind_a_fence(
; CHECK-NEXT: store
define i32 @unchanged_behind_a_fence(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store i32 7, ptr addrspace(1) %out
  fence seq_cst
  %value = load i32, ptr addrspace(1) %in
  ret i32 %value
}
