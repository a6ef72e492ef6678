; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{check} = %opt -passes=clover-check-accesses
; RUN: not %{check} generic.ll 2>&1 | grep 'cannot tell whether this generic pointer leads to global'
; RUN: not %{check} constant.ll 2>&1 | grep 'cannot store in address space 4'
; RUN: not %{check} wide.ll 2>&1 | grep 'atomics are those of OpenCL 1.2'
; RUN: not %{check} bounded.ll 2>&1 | grep 'atomics are those of OpenCL 1.2'
; RUN: %{check} unchanged.ll | grep 'atomicrmw uinc_wrap'

;--- generic.ll
define i32 @f(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

;--- constant.ll
define void @f(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p
  ret void
}

;--- wide.ll
define void @f(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i64 1 monotonic
  ret void
}

;--- bounded.ll
define void @f(ptr addrspace(1) %p) {
  atomicrmw uinc_wrap ptr addrspace(1) %p, i32 7 monotonic
  ret void
}

;--- unchanged.ll
define void @f(ptr addrspace(3) %p, ptr addrspace(4) %table) {
  %value = load i32, ptr addrspace(4) %table
  atomicrmw uinc_wrap ptr addrspace(3) %p, i32 -1 monotonic
  ret void
}
