; RUN: %opt -passes=clover-resolve-generic-pointers %s | FileCheck %s

; CHECK-LABEL: @one_space(
; CHECK: load i32, ptr addrspace(3) %shared
define i32 @one_space(ptr addrspace(3) %shared) {
  %generic = addrspacecast ptr addrspace(3) %shared to ptr
  %value = load i32, ptr %generic
  ret i32 %value
}

; CHECK-LABEL: @unchanged(
; CHECK: load i32, ptr %either
define i32 @unchanged(ptr addrspace(3) %shared, ptr addrspace(1) %buffer, i1 %which) {
  %first = addrspacecast ptr addrspace(3) %shared to ptr
  %second = addrspacecast ptr addrspace(1) %buffer to ptr
  %either = select i1 %which, ptr %first, ptr %second
  %value = load i32, ptr %either
  ret i32 %value
}
