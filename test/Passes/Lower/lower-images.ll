; RUN: %opt -passes=clover-lower-images %s | FileCheck %s

declare i32 @__clover_image_info(ptr addrspace(4), i32)
declare <4 x i32> @__clover_image_sample(ptr addrspace(4), i32, i32, i32, ptr addrspace(4), i32)

; The images' sizes follow the arguments, the dimension and the offset.
; CHECK-LABEL: @second_image(
; CHECK-SAME: #[[LITERAL:[0-9]+]]
; CHECK-NEXT: call i32 @clover.op.read_parameter(i32 0, i32 0, i32 84, i32 0)
; CHECK-NEXT: @clover.op.sample(i32 5, i32 3, i32 0, i32 0, i32 1, i32 2, i32 0)
define amdgpu_kernel void @second_image(ptr addrspace(4) %first, ptr addrspace(4) %second) !kernel_arg_base_type !0 {
  %height = call i32 @__clover_image_info(ptr addrspace(4) %second, i32 1)
  %texel = call <4 x i32> @__clover_image_sample(
      ptr addrspace(4) %second, i32 1, i32 2, i32 0, ptr addrspace(4) inttoptr (i32 18 to ptr addrspace(4)), i32 3)
  ret void
}

; CHECK:      @unchanged(ptr addrspace(4) %table) {
; CHECK-NEXT: load i32, ptr addrspace(4) %table
define amdgpu_kernel void @unchanged(ptr addrspace(4) %table) {
  %value = load i32, ptr addrspace(4) %table
  ret void
}

; CHECK: attributes #[[LITERAL]] = { "clover-samplers"="18" }
!0 = !{!"image2d_t", !"image2d_t"}
