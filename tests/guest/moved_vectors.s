; Calls _start on what seems a 68010 whose vectors have been moved: the illegal-instruction handler stands in for
; `movec vbr,d0`. The interrupt at the real level 3 vector goes on through the moved one.
	xref	_start

	move.l	4.w,a6
	bset	#0,297(a6)		; AttnFlags
	move.l	#movec,$10.w
	move.l	$6c.w,d2
	move.l	d2,table+$6c
	move.l	#level3,$6c.w
	jsr	_start
	cmp.l	table+$6c,d2
	bne.s	.done
	cmp.l	#level3,$6c.w
	bne.s	.done
	move.l	redirected,d0		; how many interrupts found another handler in the table
	moveq	#10,d1
	cmp.l	d1,d0
	blo.s	.done
	moveq	#42,d0
.done	rts

movec:	move.l	#table,d0
	addq.l	#4,2(sp)
	rte

level3:	cmp.l	#$f80000,table+$6c
	bhs.s	.on
	addq.l	#1,redirected
.on	move.l	table+$6c,-(sp)
	rts

	section	table,bss
table:		ds.l	64
redirected:	ds.l	1
