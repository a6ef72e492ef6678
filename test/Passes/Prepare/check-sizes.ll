; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{check} = %opt -passes=clover-check-sizes
; RUN: bash doubling.sh 22 | not %{check} 2>&1 | FileCheck %s
; CHECK: error: {{.*}}kernel 'k' has {{[0-9]+}} operations once its calls are inlined; the limit is 4194304

; RUN: bash doubling.sh 22 '"clover-keep-going"' | %{check} 2>&1 | FileCheck --check-prefix=EMPTIED %s
; EMPTIED:      warning: {{.*}} it cannot be launched
; EMPTIED:      define amdgpu_kernel void @k()
; EMPTIED-NEXT: ret void

; RUN: not %{check} table.ll 2>&1 | FileCheck --check-prefix=TABLE %s
; TABLE: error: the program has 300000000 bytes of constant tables

; RUN: bash doubling.sh 19 | %{check} | FileCheck --check-prefix=UNCHANGED %s
; UNCHANGED:      define amdgpu_kernel void @k()
; UNCHANGED-NEXT: call void @f19()

;--- doubling.sh
echo 'define void @f0() { ret void }'
for n in $(seq "$1"); do
  echo "define void @f$n() { call void @f$((n - 1))() call void @f$((n - 1))() ret void }"
done
echo "define amdgpu_kernel void @k() $2 { call void @f$1() ret void }"

;--- table.ll
@table = addrspace(4) constant [300000000 x i8] zeroinitializer
