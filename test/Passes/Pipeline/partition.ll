; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{partition} = %opt -passes='clover-partition(function(instsimplify))'
; RUN: bash kernels.sh 1600 > large.ll
; RUN: %{partition} large.ll | FileCheck %s
; CHECK:      @table = internal
; CHECK:      @first(
; CHECK-NEXT: load volatile i32, ptr addrspace(4) @table
; CHECK-NEXT: ret void
; CHECK:      @second(
; CHECK-NEXT: load volatile i32, ptr addrspace(4) @table
; CHECK-NEXT: ret void

; Each kernel is alone in its module, and dumps come in order.
; DEFINE: %{dump} = -print-after=instsimplify -print-module-scope -disable-output 2>&1
; RUN: %{partition} large.ll %{dump} | FileCheck --check-prefix=APART %s
; APART: define {{.*}} @first(
; APART: declare {{.*}} @second(
; APART: declare {{.*}} @first(
; APART: define {{.*}} @second(

; RUN: bash kernels.sh 10 | %{partition} %{dump} | FileCheck --check-prefix=UNCHANGED %s --implicit-check-not=declare
; UNCHANGED: define {{.*}} @second(

;--- kernels.sh
echo '@table = internal addrspace(4) constant i32 7'
for name in first second; do
  echo "define amdgpu_kernel void @$name(i32 %x) {"
  echo 'load volatile i32, ptr addrspace(4) @table'
  for n in $(seq "$1"); do echo "%v$n = add i32 %x, 0"; done
  echo 'ret void }'
done
