; RUN: %opt -passes=clover-lower-memory %s | FileCheck %s --check-prefixes=CHECK,CYPRESS
; RUN: %opt -passes=clover-lower-memory -mcpu=cayman %s | FileCheck %s --check-prefixes=CHECK,CAYMAN

; CHECK-LABEL: @global(
; CHECK:   call { i32, i32, i32, i32 } @clover.op.fetch(i32 1, i32 16,
; CHECK:   call range(i32 0, 256) i32 @clover.op.fetch.1.1(i32 161, i32 1,
; CYPRESS: call void @clover.op.atomic(i32 0, i32 17,
; CAYMAN:  call void @clover.op.atomic.2.0(i32 0, i32 22,
define void @global(ptr addrspace(1) %p) {
  %vector = load <4 x float>, ptr addrspace(1) %p
  %byte = load i8, ptr addrspace(1) %p, !clover.reread !{}
  store i8 %byte, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @local(
; CHECK: call range(i32 -128, 128) i32 @clover.op.lds_read_byte(
; CHECK-COUNT-2: call void @clover.op.lds_write_short(
define void @local(ptr addrspace(3) %p) {
  %byte = load i8, ptr addrspace(3) %p
  %dword = sext i8 %byte to i32
  store i32 %dword, ptr addrspace(3) %p, align 2
  ret void
}

; CHECK-LABEL: @private(
; CHECK: call i32 @clover.op.read_indexed(i32 3, i32 8,
; CHECK: @clover.op.read_scratch(i32 0, i32 250,
define void @private(i32 %i) {
  %small = alloca [8 x i32], addrspace(5)
  %large = alloca [1000 x i32], addrspace(5)
  %in_small = getelementptr i32, ptr addrspace(5) %small, i32 %i
  %in_large = getelementptr i32, ptr addrspace(5) %large, i32 %i
  %first = load i32, ptr addrspace(5) %in_small
  %second = load i32, ptr addrspace(5) %in_large
  ret void
}

; CHECK-LABEL: @unchanged(
; CHECK-NEXT: getelementptr i32, ptr addrspace(1) %p, i32 1
; CHECK-NEXT: ret
define ptr addrspace(1) @unchanged(ptr addrspace(1) %p) {
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  ret ptr addrspace(1) %next
}
