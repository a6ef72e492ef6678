; RUN: %opt -passes=clover-drop-barriers %s | FileCheck %s --check-prefixes=CHECK,LANES64
; RUN: %opt -passes=clover-drop-barriers -mcpu=cedar %s | FileCheck %s --check-prefixes=CHECK,LANES32

; CHECK-LABEL: @of_64(
; CHECK-NEXT:   fence
; LANES32-NEXT: @llvm.r600.group.barrier
; LANES64-NEXT: ret void
define amdgpu_kernel void @of_64() !reqd_work_group_size !{i32 8, i32 8, i32 1} {
  fence seq_cst
  call void @llvm.r600.group.barrier()
  ret void
}

; CHECK-LABEL: @unchanged_as_too_large(
; CHECK-NEXT: @llvm.r600.group.barrier
define amdgpu_kernel void @unchanged_as_too_large() !reqd_work_group_size !{i32 13, i32 5, i32 1} {
  call void @llvm.r600.group.barrier()
  ret void
}

; CHECK-LABEL: @unchanged_as_any_size_may_come(
; CHECK-NEXT: @llvm.r600.group.barrier
define amdgpu_kernel void @unchanged_as_any_size_may_come() "clover-adapts-to-group-size"
    !reqd_work_group_size !{i32 8, i32 1, i32 1} {
  call void @llvm.r600.group.barrier()
  ret void
}
