; Starts a C program from the shell or from Workbench, on a stack of its own: the shell's has 4,000 bytes.

	ifnd	STACK_BYTES
STACK_BYTES	equ	16384
	endif

ExecBase	equ	4
ThisTask	equ	276
tc_SPLower	equ	58		; tc_SPUpper follows
pr_MsgPort	equ	92
pr_CLI		equ	172
Forbid		equ	-132
Permit		equ	-138
GetMsg		equ	-372
ReplyMsg	equ	-378
WaitPort	equ	-384

	xdef	_start,exit
	xref	main

	section	start,code
_start:	movem.l	d2-d7/a2-a6,-(sp)
	move.l	ExecBase.w,a6
	moveq	#0,d2			; Workbench's message
	move.l	ThisTask(a6),d5		; a test ROM may have no tasks
	beq.s	.swap
	move.l	d5,a2
	tst.l	pr_CLI(a2)
	bne.s	.swap
	lea	pr_MsgPort(a2),a0
	jsr	WaitPort(a6)
	lea	pr_MsgPort(a2),a0
	jsr	GetMsg(a6)
	move.l	d0,d2
.swap:	lea	stack,a3
	move.l	a3,d3
	adda.l	#STACK_BYTES&-4,a3
	move.l	a3,d4
	bsr.s	swap_stack
	movem.l	d2-d5/a3/a6,to_restore
	clr.l	-(sp)			; argv[0]
	pea	(sp)
	clr.l	-(sp)			; argc
	jsr	main
	bra.s	leave

exit:	move.l	4(sp),d0
leave:	move.l	d0,d7
	movem.l	to_restore,d2-d5/a3/a6
	bsr.s	swap_stack
	tst.l	d2
	beq.s	.done
	jsr	Forbid(a6)		; or Workbench could unload us before we return
	move.l	d2,a1
	jsr	ReplyMsg(a6)
.done:	move.l	d7,d0
	movem.l	(sp)+,d2-d7/a2-a6
	rts

; Exchanges sp with a3, and the stack bounds of the task d5 with d3 and d4.
swap_stack:
	move.l	(sp)+,a4
	jsr	Forbid(a6)
	exg	a3,sp
	tst.l	d5
	beq.s	.done
	move.l	d5,a2
	movem.l	tc_SPLower(a2),d0-d1
	movem.l	d3-d4,tc_SPLower(a2)
	move.l	d0,d3
	move.l	d1,d4
.done:	jsr	Permit(a6)
	move.l	a4,-(sp)
	rts

	section	stack,bss
to_restore:
	ds.l	6
stack:	ds.l	STACK_BYTES/4
