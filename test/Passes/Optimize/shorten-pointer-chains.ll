; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{shorten} = %opt -passes=clover-shorten-pointer-chains
; RUN: bash chain.sh 18 4 | %{shorten} | FileCheck %s
; CHECK:      %p16 = getelementptr i32, ptr addrspace(1) %p15, i32 4
; CHECK-NEXT: [[DIRECT:%.*]] = getelementptr i8, ptr addrspace(1) %p0, i32 272
; CHECK-NEXT: %p18 = getelementptr i32, ptr addrspace(1) [[DIRECT]], i32 4

; RUN: bash chain.sh 1500 %%pitch | %{shorten} | grep -c 'getelementptr i8, ptr addrspace(1) %%p0,' | grep -x 93

; RUN: bash chain.sh 16 %%pitch | %{shorten} | FileCheck --check-prefix=UNCHANGED %s
; UNCHANGED-NOT: {{mul|add}} i32
; UNCHANGED:     ret ptr addrspace(1) %p16

;--- chain.sh
echo 'define ptr addrspace(1) @chain(ptr addrspace(1) %p0, i32 %pitch) {'
for n in $(seq "$1"); do
  echo "%p$n = getelementptr i32, ptr addrspace(1) %p$((n - 1)), i32 $2"
done
echo "ret ptr addrspace(1) %p$1 }"
