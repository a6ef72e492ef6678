; The records are those of Mesa's own file, byte for byte, up to the sizes of the code.
; RUN: llc -mtriple=r600-clover -filetype=obj %s -o %t
; RUN: cmp -n 163 %t %golden/minimal.cypress.bin
; RUN: llc -mtriple=r600-clover-unknown -filetype=obj < %s | cmp - %t
; RUN: clover-run %t put zeros:1 -7 | FileCheck --check-prefix=RESULT %s
; RESULT: = -7

; RUN: tail -c +176 %t | head -c -8 > %t.elf
; RUN: llvm-readelf -h -S -s -r %t.elf | FileCheck %s
; CHECK:      ABI Version: 3
; CHECK:      Machine: EM_AMDGPU
; CHECK:      .AMDGPU.config
; CHECK:      .AMDGPU.clover
; CHECK:      There are no relocations
; CHECK-NOT:  GLOBAL
; CHECK:      FUNC GLOBAL {{.*}} put
; CHECK-NOT:  GLOBAL

@zero = addrspace(4) constant [3 x i8] zeroinitializer

define i32 @widen(i16 %value) noinline {
  %at = getelementptr i8, ptr addrspace(4) @zero, i16 %value
  %wide = sext i16 %value to i32
  ret i32 %wide
}

define amdgpu_kernel void @put(ptr addrspace(1) %out, i16 %value) {
  %wide = call i32 @widen(i16 %value)
  store i32 %wide, ptr addrspace(1) %out
  ret void
}
