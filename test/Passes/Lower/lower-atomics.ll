; RUN: %opt -passes=clover-lower-atomics %s | FileCheck %s

; CHECK-LABEL: @local(
; CHECK: call void @clover.op.lds_add({{.*}}, i32 1)
; CHECK: [[OLD:%.*]] = call i32 @clover.op.lds_cmp_xchg_ret({{.*}}, i32 5, i32 6)
; CHECK: icmp eq i32 [[OLD]], 5
define { i32, i1 } @local(ptr addrspace(3) %p) {
  atomicrmw uinc_wrap ptr addrspace(3) %p, i32 -1 monotonic
  %pair = cmpxchg ptr addrspace(3) %p, i32 5, i32 6 monotonic monotonic
  ret { i32, i1 } %pair
}

; CHECK: @global(ptr addrspace(1) %p) {
; CHECK: call void @clover.op.atomic(i32 0, i32 7, {{.*}}, i32 9, i32 poison, i32 poison, i32 poison)
; CHECK: call void @clover.op.fence(
define void @global(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 9 monotonic
  fence seq_cst
  ret void
}

; CHECK: @with_result(ptr addrspace(1) %p) #[[NEEDS:[0-9]+]]
; CHECK: call void @clover.op.atomic(i32 0, i32 39, {{.*}}, i32 9, i32 [[PLACE:%[0-9]+]],
; CHECK: call i32 @clover.op.fetch.1.1(i32 160, {{.*}}, i32 [[PLACE]])
define i32 @with_result(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 9 monotonic
  ret i32 %old
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: store atomic i32 0
define void @unchanged(ptr addrspace(1) %p) {
  store atomic i32 0, ptr addrspace(1) %p monotonic, align 4
  ret void
}

; CHECK: #[[NEEDS]] = { "clover-needs"="2" }
