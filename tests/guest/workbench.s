; Calls _start as Workbench would. Returns its result, plus 1 if it has replied and 1 if it has left tasks forbidden.
	xref	_start

	move.l	4.w,a6
	move.l	276(a6),a2		; ThisTask
	move.l	172(a2),d2		; pr_CLI
	clr.l	172(a2)
	jsr	-666(a6)		; CreateMsgPort
	move.l	d0,a3
	lea	92(a2),a0		; pr_MsgPort
	lea	message,a1
	move.l	a3,14(a1)		; mn_ReplyPort
	jsr	-366(a6)		; PutMsg
	jsr	_start
	move.l	d0,d3
	move.l	d2,172(a2)
	move.b	295(a6),d0		; TDNestCnt
	bmi.s	.permitted
	addq.l	#1,d3
	jsr	-138(a6)		; Permit
.permitted:
	move.l	a3,a0
	jsr	-372(a6)		; GetMsg
	cmp.l	#message,d0
	bne.s	.done
	addq.l	#1,d3
.done:	move.l	d3,d0
	rts

	section	data,bss
message:
	ds.b	40
