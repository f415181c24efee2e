; The work of a pass, for the tests of the kits' loops. It grows evenly from nothing to MOST_CYCLES over SWEEP_PASSES.
; The pass numbered LATE_PASS takes LATE_CYCLES instead.
	xdef	work,background_job,highest_line

	ifnd	LATE_PASS
LATE_PASS	equ	-1
LATE_CYCLES	equ	0
	endif
TURN_CYCLES	equ	150		; of the divu and its dbf. Few long instructions keep the test quick

work:	move.l	passes_begun,d0
	addq.l	#1,passes_begun
	move.l	#LATE_CYCLES/10,d1
	cmp.l	#LATE_PASS,d0
	beq.s	.burn
	divu	#SWEEP_PASSES,d0
	swap	d0
	mulu	#MOST_CYCLES/10,d0
	divu	#SWEEP_PASSES-1,d0
	moveq	#0,d1
	move.w	d0,d1
.burn	divu	#TURN_CYCLES/10,d1
	moveq	#0,d0
.coarse	divu	#1,d0
	dbf	d1,.coarse
	swap	d1
.fine	dbf	d1,.fine
	addq.l	#1,passes_ended
	rts

background_job:
	addq.l	#1,jobs
	moveq	#0,d0
	rept	6
	divu	#1,d0
	endr
	rts

	section	counts,bss
passes_begun:	ds.l	1
passes_ended:	ds.l	1
highest_line:	ds.l	1
jobs:		ds.l	1
