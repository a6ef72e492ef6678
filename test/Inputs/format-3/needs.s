	.chip	cypress
	.text
	.globl	rereads                         ; -- Begin function rereads
	.p2align	8
	.type	rereads,@function
rereads:                                ; @rereads
	.kernel	rereads
	.needs	uncached-reads
	.gprs	3
	.arg	global NAME:"p" TYPE:"int*" USES:5
	.arg	scalar IMPLICIT:work-dimension
	.arg	scalar IMPLICIT:global-offset
	ALU
	    w: ADD_INT _, R0.x, CB0[2].w
	  | t: MULLO_INT _, R1.x, CB0[1].z
	    z: ADD_INT _, PS, PV.w
	    w: LSHL_INT _, PV.z, 2
	    y: SUB_INT _, CB0[2].y, PV.w
	  | z: ADD_INT R0.z, CB0[2].y, PV.w
	    x: LSHR_INT R0.x, PV.z, 2
	  | z: ADD_INT R1.z, PV.z, 8
	  | w: ADD_INT R0.w, PV.y, 4
	TC
	  VFETCH R0._x__, R0.z+0 RESOURCE:1 FORMAT:32 REREAD
	ALU
	    x: ADD_INT R1.x, R0.y, 0xa
	  | t: LSHR_INT R2.x, R1.z, 2
	MEM_RAT_CACHELESS STORE_RAW RAT0[R0], R1.x___ ACK
	WAIT_ACK
	ALU
	    x: GROUP_BARRIER _
	TC
	  VFETCH R0.x___, R0.w+0 RESOURCE:1 FORMAT:32 REREAD
	MEM_RAT_CACHELESS STORE_RAW RAT0[R2], R0.x___ ACK END
	.end_kernel
.Lfunc_end0:
	.size	rereads, .Lfunc_end0-rereads
                                        ; -- End function
	.globl	crowds                          ; -- Begin function crowds
	.p2align	8
	.type	crowds,@function
crowds:                                 ; @crowds
	.kernel	crowds
	.needs	small-groups
	.gprs	82
	.stack	2
	.attributes	"reqd_work_group_size(2,1,1)"
	.group_size	2, 1, 1
	.arg	global NAME:"p" TYPE:"int*" USES:1
	.arg	scalar NAME:"n" TYPE:"int"
	.arg	scalar IMPLICIT:work-dimension
	.arg	scalar IMPLICIT:global-offset
	ALU_PUSH_BEFORE
	    z: ADD_INT _, R0.x, CB0[3].x
	  | t: MULLO_INT R0.z, R1.x, CB0[1].z
	    x: ADD_INT R1.x, PS, PV.z
	  | y: PRED_SETGE_INT _, CB0[2].z, 1 UPDATE_EXEC
	JUMP .LCF2 POP:1
	ALU
	    y: MOV R0.y, 0
	LOOP_START_DX10 .LCF1
.LCF0:
	ALU_BREAK
	    y: ADD_INT R0.y, R0.y, 1
	  | z: AND_INT _, R0.y, 0x3fffffff
	  | t: MULLO_INT R124.z, R0.y, R1.x
	    x: MOVA_INT _, PV.z
	    y: PRED_SETNE_INT _, R0.y, CB0[2].z UPDATE_EXEC UPDATE_PRED
	  | w: MOV R[2+AR].w, R124.z
	LOOP_END .LCF0
.LCF1:
	POP .LCF2 POP:1
.LCF2:
	ALU
	    x: ADD_INT _, R0.x, R0.z
	  | y: LSHR_INT _, CB0[2].z, 0x1f
	  | z: LSHL_INT _, CB0[3].x, 2
	    x: LSHL_INT _, PV.x, 2
	  | y: ADD_INT _, CB0[2].y, PV.z
	  | z: ADD_INT _, CB0[2].z, PV.y
	    y: ADD_INT _, PV.y, PV.x
	  | z: BFE_UINT R127.z, PV.z, 1, 0x1e
	    x: MOVA_INT _, PV.z
	  | t: LSHR_INT R0.x, PV.y, 2
	    x: MOV R1.x, R[2+AR].w
	MEM_RAT_CACHELESS STORE_RAW RAT0[R0], R1.x___ END
	.end_kernel
.Lfunc_end1:
	.size	crowds, .Lfunc_end1-crowds
                                        ; -- End function
	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.addrsig_sym clover.operation.0.1
	.addrsig_sym clover.operation.0.0
	.addrsig_sym clover.operation.1.1
	.addrsig_sym clover.operation.2.0
