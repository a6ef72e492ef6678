; RUN: %opt -passes=clover-tag-tables %s | FileCheck %s

@table = addrspace(4) constant i32 7
@unchanged = addrspace(3) global i32 poison

; CHECK: load i32, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @table, i32 -2147483648)
; CHECK: store i32 %value, ptr addrspace(3) @unchanged
define amdgpu_kernel void @k() {
  %value = load i32, ptr addrspace(4) @table
  store i32 %value, ptr addrspace(3) @unchanged
  ret void
}
