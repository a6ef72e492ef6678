; RUN: %opt -passes=clover-lower-printf %s | FileCheck %s

@format = addrspace(4) constant [6 x i8] c"%d %s\00"
@word = addrspace(4) constant [3 x i8] c"ok\00"
declare i32 @printf(ptr addrspace(4), ...)

; CHECK-LABEL: @prints(
; CHECK-SAME: #[[NEEDS:[0-9]+]]
; CHECK: atomicrmw add ptr addrspace(1) {{%.*}}, i32 12
; CHECK: store i32 %n,
; CHECK: store i32 6,
define amdgpu_kernel void @prints(i32 %n) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i32 %n, ptr addrspace(4) @word)
  ret void
}

; CHECK:      @unchanged() {
; CHECK-NEXT: ret void
define amdgpu_kernel void @unchanged() {
  ret void
}

; CHECK: attributes #[[NEEDS]] = { "clover-needs"="8" }
; CHECK: !{!"4,4", !"%d %s\00ok\00"}
