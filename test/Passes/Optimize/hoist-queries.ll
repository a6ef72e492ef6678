; RUN: %opt -passes=clover-hoist-queries %s | FileCheck %s

; CHECK-LABEL: @in_branch(
; CHECK-NEXT: %item = call range(i32 0, 256) i32 @llvm.r600.read.tidig.x()
; CHECK-NEXT: %size = call range(i32 1, 257) i32 @llvm.r600.read.local.size.x()
; CHECK-NEXT: %sum = add i32 %item, %size
; CHECK-NEXT: br i1 %c
; CHECK:      then:
; CHECK-NEXT: %unchanged = add i32 %sum, %n
define amdgpu_kernel void @in_branch(ptr addrspace(1) %out, i1 %c, i32 %n) {
  br i1 %c, label %then, label %end
then:
  %item = call i32 @llvm.r600.read.tidig.x()
  %size = call i32 @llvm.r600.read.local.size.x()
  %sum = add i32 %item, %size
  %unchanged = add i32 %sum, %n
  store i32 %unchanged, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
