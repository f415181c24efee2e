; What gcc calls most, in 68000 instructions. Each routine has a section, so that only those in use are linked.
; Arguments are on the stack, results in d0 or d0:d1, and d0, d1, a0 and a1 are free.

	xdef	__mulsi3,__udivsi3,__umodsi3,__divsi3,__modsi3,__muldi3,__ashldi3,__lshrdi3,__ashrdi3
	xdef	memcpy,memmove,memset,__store_flags
	xdef	custom,ciaa,ciab

; For `extern volatile struct Custom custom;` and its kin, as amiga.lib has them.
custom	equ	$DFF000
ciaa	equ	$BFE001
ciab	equ	$BFD000

	section	mulsi3,code
__mulsi3:
	move.w	4(sp),d0
	beq.s	.other
	mulu	10(sp),d0
.other:	move.w	8(sp),d1
	beq.s	.low
	mulu	6(sp),d1
	add.w	d1,d0
.low:	swap	d0
	clr.w	d0
	move.w	6(sp),d1
	mulu	10(sp),d1
	add.l	d1,d0
	rts

	section	divsi3,code
__umodsi3:
	movem.l	4(sp),d0-d1
	bsr.s	divide
	move.l	d1,d0
	rts

__divsi3:
	bsr.s	divide_magnitudes
	move.b	4(sp),d1
	eor.b	d1,8(sp)
	bpl.s	.done
	neg.l	d0
.done:	rts

__modsi3:
	bsr.s	divide_magnitudes
	move.l	d1,d0
	tst.b	4(sp)
	bpl.s	.done
	neg.l	d0
.done:	rts

divide_magnitudes:
	move.l	8(sp),d0
	bpl.s	.divisor
	neg.l	d0
.divisor:
	move.l	12(sp),d1
	bpl.s	divide
	neg.l	d1
	bra.s	divide

__udivsi3:
	movem.l	4(sp),d0-d1
; d0 by d1, unsigned: the quotient in d0 and the remainder in d1.
divide:	cmp.l	#$10000,d1
	bcc.s	.wide
	divu	d1,d0
	bvs.s	.twice
	move.l	d0,d1
	clr.w	d1
	swap	d1
	and.l	#$FFFF,d0
	rts
.twice:	move.l	d2,a1			; an overflow leaves d0 as it was
	move.l	d0,d2
	clr.w	d2
	swap	d2
	divu	d1,d2
	move.w	d2,a0
	move.w	d0,d2
	divu	d1,d2
	move.w	a0,d0
	swap	d0
	move.w	d2,d0
	clr.w	d2
	swap	d2
	move.l	d2,d1
	move.l	a1,d2
	rts
.wide:	move.l	d2,a1			; the quotient has 16 bits at most
	move.l	d1,a0
	move.l	d0,d1
	clr.w	d1
	swap	d1
	swap	d0
	clr.w	d0
	moveq	#15,d2
.bit:	add.l	d0,d0
	addx.l	d1,d1
	cmp.l	a0,d1
	bcs.s	.less
	sub.l	a0,d1
	addq.w	#1,d0
.less:	dbf	d2,.bit
	move.l	a1,d2
	rts

; Multiplies word \1 of the first factor by word \2 of the second into \3. Word 0 is the highest.
product	macro
	move.w	4+2*\1(sp),\3
	mulu	12+2*\2(sp),\3
	endm

	section	muldi3,code
__muldi3:
	move.l	d2,a1
	product	0,3,d0
	product	1,2,d1
	add.w	d1,d0
	product	2,1,d1
	add.w	d1,d0
	product	3,0,d1
	add.w	d1,d0
	swap	d0
	clr.w	d0
	product	1,3,d1
	add.l	d1,d0
	product	2,2,d1
	add.l	d1,d0
	product	3,1,d1
	add.l	d1,d0
	product	2,3,d2
	product	3,2,d1
	add.l	d1,d2
	bcc.s	.middle
	add.l	#$10000,d0
.middle:
	swap	d2
	moveq	#0,d1
	move.w	d2,d1
	add.l	d1,d0
	clr.w	d2
	product	3,3,d1
	add.l	d2,d1
	moveq	#0,d2
	addx.l	d2,d0
	move.l	a1,d2
	rts

; \1 shifts the half \2 from which bits leave for the half \4, which \3 shifts. \5 shifts the other way.
; A register's count is taken modulo 64, and one of 32 or more empties it.
shift	macro
	move.l	d2,a0
	move.l	d3,a1
	movem.l	4(sp),d0-d2
	move.l	\2,d3
	\1.l	d2,\2
	\3.l	d2,\4
	sub.w	#32,d2
	bcs.s	.near\@
	\1.l	d2,d3
	bra.s	.join\@
.near\@:
	neg.w	d2
	\5.l	d2,d3
.join\@:
	or.l	d3,\4
	move.l	a0,d2
	move.l	a1,d3
	rts
	endm

	section	ashldi3,code
__ashldi3:
	shift	lsl,d1,lsl,d0,lsr

	section	lshrdi3,code
__lshrdi3:
	shift	lsr,d0,lsr,d1,lsl

	section	ashrdi3,code
__ashrdi3:
	shift	asr,d0,lsr,d1,lsl

; Copies d0 bytes from \1 to \2. d1 is where the first step starts. Long words need both addresses even.
copy	macro
	subq.l	#8,d0
	bcs.s	.rest\@
	btst	#0,d1
	beq.s	.even\@
	move.b	\1,\2
	subq.l	#1,d0
	bcs.s	.rest\@
.even\@:
	move.w	a0,d1
	lsr.b	#1,d1
	bcs.s	.unlike\@
.longs\@:
	move.l	\1,\2
	move.l	\1,\2
	subq.l	#8,d0
	bcc.s	.longs\@
	bra.s	.rest\@
.unlike\@:
	rept	8
	move.b	\1,\2
	endr
	subq.l	#8,d0
	bcc.s	.unlike\@
.rest\@:
	addq.w	#7,d0
	bmi.s	.done\@
.byte\@:
	move.b	\1,\2
	dbf	d0,.byte\@
.done\@:
	move.l	4(sp),d0
	move.l	d0,a0
	rts
	endm

	section	memcpy,code
memcpy:	move.l	4(sp),a1
	move.l	8(sp),a0
	move.l	12(sp),d0
	move.w	a1,d1
	copy	(a0)+,(a1)+

	section	memmove,code
memmove:
	move.l	4(sp),a1
	move.l	8(sp),a0
	cmp.l	a0,a1
	bhi.s	.backwards
	jmp	memcpy
.backwards:
	move.l	12(sp),d0
	add.l	d0,a0
	add.l	d0,a1
	move.w	a1,d1
	copy	-(a0),-(a1)

	section	memset,code
memset:	move.l	4(sp),a0
	move.b	11(sp),d1
	move.l	12(sp),d0
	subq.l	#8,d0
	bcs.s	.rest
	move.b	d1,10(sp)
	move.w	10(sp),d1
	swap	d1
	move.w	10(sp),d1
	btst	#0,7(sp)
	beq.s	.longs
	move.b	d1,(a0)+
	subq.l	#1,d0
	bcs.s	.rest
.longs:	move.l	d1,(a0)+
	move.l	d1,(a0)+
	subq.l	#8,d0
	bcc.s	.longs
.rest:	addq.w	#7,d0
	bmi.s	.done
.byte:	move.b	d1,(a0)+
	dbf	d0,.byte
.done:	move.l	4(sp),d0
	move.l	d0,a0
	rts

; Stores the condition codes, with X as C, in the word on top of the caller's stack, and changes no register.
; `move sr` would do, but is privileged from the 68010 on.
	section	store_flags,code
__store_flags:
	pea	(a0)
	suba.l	a0,a0
	bcc.s	.overflow
	lea	%10001(a0),a0
.overflow:
	bvc.s	.zero
	addq.w	#%10,a0
.zero:	bne.s	.negative
	addq.w	#%100,a0
.negative:
	bpl.s	.store
	addq.w	#%1000,a0
.store:	move.w	a0,8(sp)
	move.l	(sp)+,a0
	rts
