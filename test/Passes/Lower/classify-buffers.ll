; RUN: %opt -passes=clover-classify-buffers %s | FileCheck %s

; A use is the sum of 1 for written, 2 for read late and 4 for reread.

; CHECK:      @rereads(ptr addrspace(1) "clover-use"="5" %both, ptr addrspace(1) "clover-use"="2" %other)
; CHECK-NEXT: %early = load i32, ptr addrspace(1) %both, align 4, !clover.reread
; CHECK:      %late = load i32, ptr addrspace(1) %both, align 4, !clover.reread
; CHECK-NEXT: %cached = load i32, ptr addrspace(1) %other, align 4{{$}}
define amdgpu_kernel void @rereads(ptr addrspace(1) %both, ptr addrspace(1) %other) {
  %early = load i32, ptr addrspace(1) %both
  store i32 0, ptr addrspace(1) %both
  %late = load i32, ptr addrspace(1) %both
  %cached = load i32, ptr addrspace(1) %other
  ret void
}

; CHECK:      @unchanged(ptr addrspace(1) "clover-use"="1" %out, ptr addrspace(1) %in)
; CHECK-NEXT: load i32, ptr addrspace(1) %in, align 4{{$}}
define amdgpu_kernel void @unchanged(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %value = load i32, ptr addrspace(1) %in
  store i32 %value, ptr addrspace(1) %out
  ret void
}
