	.chip	cayman
	.text
	.globl	arrays                          ; -- Begin function arrays
	.p2align	8
	.type	arrays,@function
arrays:                                 ; @arrays
	.kernel	arrays
	.gprs	10
	.arg	global NAME:"p" TYPE:"int*" USES:1
	.arg	scalar NAME:"at" TYPE:"int"
	.arg	scalar IMPLICIT:work-dimension
	.arg	scalar IMPLICIT:global-offset
	ALU
	    x: LSHL_INT _, CB0[2].z, 2
	  | y: LSHR_INT _, CB0[2].z, 0x1f
	  | z: AND_INT R124.z, CB0[2].z, 0x3fffffff
	  | w: MOV R2.w, 0
	    x: LSHR_INT R1.x, CB0[2].y, 2
	  | y: ADD_INT _, PV.x, 4
	  | z: ADD_INT _, CB0[2].z, PV.y
	  | w: MOV R3.w, 0
	    x: LSHR_INT R124.x, PV.y, 2
	  | y: LSHL_INT _, PV.z, 1
	  | w: MOV R4.w, 0
	    z: AND_INT _, PV.y, 0xfffffffc
	  | w: MOV R5.w, 0
	    y: ADD_INT _, PV.z, 4
	  | w: MOV R6.w, 0
	    z: LSHR_INT R125.z, PV.y, 2
	  | w: MOV R7.w, 0
	    w: MOV R8.w, 0
	    w: MOV R9.w, 0
	    y: MOVA_INT _, R124.z
	    w: MOV R[2+AR].w, 5
	    y: MOV _, R4.w
	    z: ADD_INT R124.z, PV.y, 1
	    y: MOVA_INT _, R124.x
	    w: MOV R[2+AR].w, R124.z
	    x: MOV R0.x, R5.w
	  | y: MOVA_INT _, R125.z
	    y: MOV R0.y, R[2+AR].w
	MEM_RAT_CACHELESS STORE_DWORD RAT0[R1], R0.xy__
	END
	.end_kernel
.Lfunc_end0:
	.size	arrays, .Lfunc_end0-arrays
                                        ; -- End function
	.globl	pairs                           ; -- Begin function pairs
	.p2align	8
	.type	pairs,@function
pairs:                                  ; @pairs
	.kernel	pairs
	.gprs	2
	.lds	8
	.arg	global NAME:"p" TYPE:"int*" USES:1
	.arg	scalar NAME:"at" TYPE:"int"
	.arg	scalar IMPLICIT:work-dimension
	.arg	scalar IMPLICIT:global-offset
	ALU
	    z: LSHL_INT R0.z, CB0[2].z, 2
	  | w: LSHL_INT R0.w, R0.x, 2
	    x: SUB_INT R0.x, 4, PV.z
	  | y: ADD_INT R0.y, CB0[2].y, PV.w
	TC
	  VFETCH R1.___x, R0.y+0 RESOURCE:1 FORMAT:32
	ALU
	    x: LDS_WRITE _, R0.w, R1.w
	    x: GROUP_BARRIER _
	ALU
	    x: LDS_READ2_RET OQA, R0.z, R0.x
	    x: LSHR_INT R0.x, R0.y, 2
	  | z: MOV _, OQBP
	  | w: MOV _, OQAP
	    x: SUB_INT R1.x, PV.w, PV.z
	MEM_RAT_CACHELESS STORE_DWORD RAT0[R0], R1.x___
	END
	.end_kernel
.Lfunc_end1:
	.size	pairs, .Lfunc_end1-pairs
                                        ; -- End function
	.globl	narrow                          ; -- Begin function narrow
	.p2align	8
	.type	narrow,@function
narrow:                                 ; @narrow
	.kernel	narrow
	.gprs	2
	.arg	global NAME:"p" TYPE:"half*" USES:1
	.arg	scalar NAME:"x" TYPE:"float"
	.arg	scalar IMPLICIT:work-dimension
	.arg	scalar IMPLICIT:global-offset
	ALU
	    x: LSHR_INT R1.x, CB0[2].y, 2
	  | z: AND_INT _, CB0[2].y, 3
	  | w: FLT32_TO_FLT16 _, CB0[2].z
	    y: AND_INT _, PV.w, 0xffff
	  | w: LSHL_INT _, PV.z, 3
	    x: LSHL_INT R0.x, PV.y, PV.w
	  | w: LSHL_INT R0.w, 0xffff, PV.w
	MEM_RAT MSKOR RAT0[R1], R0.xyzw
	END
	.end_kernel
.Lfunc_end2:
	.size	narrow, .Lfunc_end2-narrow
                                        ; -- End function
	.globl	backwards                       ; -- Begin function backwards
	.p2align	8
	.type	backwards,@function
backwards:                              ; @backwards
	.kernel	backwards
	.gprs	2
	.arg	global NAME:"in" TYPE:"int*" QUALIFIERS:"const" USES:0
	.arg	global NAME:"out" TYPE:"int*" USES:1
	.arg	scalar IMPLICIT:work-dimension
	.arg	scalar IMPLICIT:global-offset
	ALU
	    x: LSHR_INT R0.x, CB0[2].z, 2
	  | w: LSHL_INT _, CB0[3].x, 2
	    z: SUB_INT R0.z, CB0[2].y, PV.w
	TC
	  VFETCH R1.x___, R0.z+16380 RESOURCE:1 FORMAT:32
	MEM_RAT_CACHELESS STORE_DWORD RAT0[R0], R1.x___
	END
	.end_kernel
.Lfunc_end3:
	.size	backwards, .Lfunc_end3-backwards
                                        ; -- End function
	.globl	rereads                         ; -- Begin function rereads
	.p2align	8
	.type	rereads,@function
rereads:                                ; @rereads
	.kernel	rereads
	.gprs	3
	.arg	global NAME:"p" TYPE:"int*" USES:5
	.arg	scalar NAME:"to" TYPE:"int"
	.arg	scalar NAME:"from" TYPE:"int"
	.arg	scalar IMPLICIT:work-dimension
	.arg	scalar IMPLICIT:global-offset
	ALU
	    x: ADD_INT _, CB0[2].y, 0xc
	  | y: LSHL_INT _, CB0[2].w, 2
	  | z: LSHL_INT _, CB0[2].z, 2
	  | w: MOV R0.w, CB0[2].y
	    x: LSHR_INT R0.x, PV.x, 2
	  | z: ADD_INT R0.z, CB0[2].y, PV.y
	  | w: ADD_INT R1.w, CB0[2].y, PV.z
	TC
	  VFETCH R0._x__, R0.w+0 RESOURCE:1 FORMAT:32
	ALU
	    x: ADD_INT R1.x, R0.y, 1
	    x: LSHR_INT R2.x, R1.w, 2
	MEM_RAT_CACHELESS STORE_DWORD RAT0[R2], R1.x___ ACK
	WAIT_ACK
	TC
	  VFETCH R1.x___, R0.z+0 RESOURCE:1 FORMAT:32 REREAD
	MEM_RAT_CACHELESS STORE_DWORD RAT0[R0], R1.x___ ACK
	END
	.end_kernel
.Lfunc_end4:
	.size	rereads, .Lfunc_end4-rereads
                                        ; -- End function
	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym clover.operation.2.0
	.addrsig_sym clover.operation.1.1
	.addrsig_sym clover.operation.3.0
	.addrsig_sym clover.operation.0.1
	.addrsig_sym clover.operation.0.0
	.addrsig_sym clover.operation.5.0
