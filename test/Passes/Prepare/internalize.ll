; RUN: %opt -passes=clover-internalize %s | FileCheck %s --implicit-check-not=llvm.used \
; RUN:   --implicit-check-not=alias --implicit-check-not=section --implicit-check-not=noinline

; CHECK: @table = internal
@table = addrspace(4) constant i32 1, section "other"
@llvm.used = appending global [1 x ptr] [ptr @helper]
@second_name = alias void (), ptr @helper

; CHECK: define internal void @helper()
define void @helper() noinline optnone {
  ret void
}

; CHECK:      define dso_local amdgpu_kernel void @unchanged()
; CHECK-NEXT: call void @helper()
define amdgpu_kernel void @unchanged() {
  call void @second_name()
  ret void
}
