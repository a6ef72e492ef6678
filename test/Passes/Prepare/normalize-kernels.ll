; RUN: %opt -passes=clover-normalize-kernels %s | FileCheck %s

; CHECK: @by_reference({ [0 x { i8, i32 }], [2 x i32] } [[STRUCT:%[0-9]+]])
; CHECK: store {{.*}} [[STRUCT]], ptr addrspace(5)
define amdgpu_kernel void @by_reference(ptr addrspace(4) byref({ i8, i32 }) align 4 %s) {
  %first = load volatile i8, ptr addrspace(4) %s
  ret void
}

; An object of a newer Clang calls the body of a kernel that an older one made.
; CHECK-LABEL: define void @__clang_ocl_kern_imp_old(
; CHECK-NEXT:  call void @[[COPY:old\.[0-9]+]](
declare void @__clang_ocl_kern_imp_old(i32)

; CHECK: define amdgpu_kernel void @old(i32 %n)
define amdgpu_kernel void @old(i32 %n) {
  ret void
}

; CHECK-LABEL: @unchanged(i32 %n)
; CHECK-NEXT:  call void @__clang_ocl_kern_imp_old(i32 %n)
define amdgpu_kernel void @unchanged(i32 %n) {
  call void @__clang_ocl_kern_imp_old(i32 %n)
  ret void
}

; CHECK: define internal void @[[COPY]](
