; As SPIR 1.2's own producers write it: a list of kernels, a sampler that is an integer, an image
; with no access in its name, and const before the address space.

; RUN: opt %s -o %t.bc
; RUN: for level in -O0 -O2; do clover-run --options=$level %t.bc k zeros:2 2x1:1,2,3,4,5,6,7,8 nearest 10,11,12,13 \
; RUN:   | FileCheck %s || exit; done
; CHECK: results = 17 18

target triple = "spir-unknown-unknown"
target datalayout = "e-p:32:32:32"

; Its mangler has S_ for the type of the coordinates.
define spir_kernel void @write(ptr addrspace(1) %image) {
  call spir_func void @_Z12write_imagei16ocl_image2darrayDv4_iS_(ptr addrspace(1) %image, <4 x i32> zeroinitializer, <4 x i32> zeroinitializer)
  ret void
}
declare spir_func void @_Z12write_imagei16ocl_image2darrayDv4_iS_(ptr addrspace(1), <4 x i32>, <4 x i32>)

; It left this variable in the private address space.
@one = global i32 1

define spir_kernel void @k(ptr addrspace(1) %results, ptr addrspace(1) %image, i32 %sampler, ptr addrspace(1) %in) {
  %given = call spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 %sampler, <2 x i32> <i32 1, i32 0>)
  %literal = call spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %image, i32 18, <2 x i32> <i32 9, i32 0>)
  %both = shufflevector <4 x float> %given, <4 x float> %literal, <2 x i32> <i32 0, i32 4>
  %offset = load i32, ptr @one
  %pair = call spir_func <2 x float> @_Z6vload2jPKU3AS1f(i32 %offset, ptr addrspace(1) %in)
  %sums = fadd <2 x float> %both, %pair
  store <2 x float> %sums, ptr addrspace(1) %results
  ret void
}
declare spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1), i32, <2 x i32>)
declare spir_func <2 x float> @_Z6vload2jPKU3AS1f(i32, ptr addrspace(1))

!opencl.kernels = !{!0, !5}
!0 = !{ptr @k, !1, !2, !3, !4}
!1 = !{!"kernel_arg_access_qual", !"none", !"read_only", !"none", !"none"}
!2 = !{!"kernel_arg_type", !"float*", !"image2d_t", !"sampler_t", !"float*"}
!3 = !{!"kernel_arg_base_type", !"float*", !"image2d_t", !"sampler_t", !"float*"}
!4 = !{!"kernel_arg_name", !"results", !"image", !"sampler", !"in"}
!5 = !{ptr @write, !6, !7}
!6 = !{!"kernel_arg_access_qual", !"write_only"}
!7 = !{!"kernel_arg_base_type", !"image2d_array_t"}
