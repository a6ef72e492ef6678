; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: bash generate.sh 300 | %opt -passes=clover-prepare-sroa | FileCheck %s
; CHECK-LABEL: @many_blocks(
; CHECK-NOT:   alloca
; CHECK:       ret i32 2

; RUN: bash generate.sh 3 | %opt -passes=clover-prepare-sroa | FileCheck --check-prefix=UNCHANGED %s
; UNCHANGED: %variable = alloca

;--- generate.sh
echo 'define i32 @many_blocks() {
  %variable = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %variable
  store i32 2, ptr addrspace(5) %variable'
for n in $(seq "$1"); do echo "br label %b$n b$n:"; done
echo '%value = load i32, ptr addrspace(5) %variable
  ret i32 %value }'
