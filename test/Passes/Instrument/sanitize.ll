; RUN: %opt -passes=clover-sanitize %s | FileCheck %s
; RUN: sed 's/"clover-sanitize"//' %s | %opt -passes=clover-sanitize | FileCheck --check-prefix=UNCHANGED %s

; The probes declare the buffer, give the data, and announce the write to its second dword.
; CHECK-LABEL: @k(
; CHECK:      @clover.op.load_texel.3.1(i32 175,
; CHECK:      [[DATA:%.*]] = freeze i32 7
; CHECK-NEXT: @clover.op.load_texel.3.1(i32 175, i32 0, i32 0, i32 {{-?[0-9]+}}, i32 [[DATA]], i32 0,
; CHECK:      @clover.op.load_texel.3.1(i32 175, i32 0, i32 0, i32 {{-?[0-9]+}}, i32 4,
; CHECK-NEXT: store i32 7
; CHECK:      attributes #0 = { "clover-needs"="64" }

; UNCHANGED-LABEL: @k(
; UNCHANGED-NEXT: getelementptr
; UNCHANGED-NEXT: store i32 7
define amdgpu_kernel void @k(ptr addrspace(1) %out) "clover-sanitize" {
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 7, ptr addrspace(1) %second
  ret void
}
