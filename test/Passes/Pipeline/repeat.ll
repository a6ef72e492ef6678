; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: opt -mtriple=r600-clover member.ll -o member.o && llvm-ar qcs builtins.a member.o
; DEFINE: %{repeat} = %opt -debug-pass-manager \
; DEFINE:   -passes='clover-repeat(clover-link-builtins<builtins.a>,function(clover-lower-float))'
; RUN: %{repeat} power.ll 2>&1 | grep -c 'Running pass: .*LinkBuiltinsPass' | grep -x 2
; RUN: %{repeat} power.ll | grep 'define float @_Z3powff'
; RUN: %{repeat} unchanged.ll 2>&1 | grep -c 'Running pass: .*LinkBuiltinsPass' | grep -x 1

;--- member.ll
define float @_Z3powff(float %x, float %y) {
  ret float %x
}

;--- power.ll
define float @f(float %x) {
  %power = call float @llvm.pow.f32(float %x, float %x)
  ret float %power
}

;--- unchanged.ll
define float @f(float %x) {
  ret float %x
}
