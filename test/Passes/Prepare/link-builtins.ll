; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: opt -mtriple=r600-clover member.ll -o member.o && llvm-ar qcs builtins.a member.o
; DEFINE: %{link} = %opt -passes='clover-link-builtins<builtins.a>'
; RUN: %{link} -mcpu=cayman calls.ll | FileCheck %s --implicit-check-not=@unused
; CHECK:      define i32 @wanted() #[[MARK:[0-9]+]]
; CHECK:      define i32 @__clover_is_cayman()
; CHECK-NEXT: ret i32 1
; CHECK:      attributes #[[MARK]] = { "clover-builtin" }

; RUN: %{link} unchanged.ll | FileCheck --check-prefix=UNCHANGED %s
; UNCHANGED: declare i32 @wanted()

; RUN: not %opt -passes='clover-link-builtins<lost.a>' calls.ll 2>&1 | FileCheck --check-prefix=LOST %s
; LOST: cannot link the built-ins: 'lost.a'

;--- member.ll
declare i32 @__clover_is_cayman()

define i32 @wanted() {
  %answer = call i32 @__clover_is_cayman()
  ret i32 %answer
}

define i32 @unused() {
  ret i32 0
}

;--- calls.ll
declare i32 @wanted()

define amdgpu_kernel void @k() {
  call i32 @wanted()
  ret void
}

;--- unchanged.ll
declare i32 @wanted()

define amdgpu_kernel void @k() "clover-nostdlib" {
  call i32 @wanted()
  ret void
}
