; Unpacks an IFF ILBM picture, as Deluxe Paint and GrafX2 save them.

BMHD_WIDTH		equ	0
BMHD_HEIGHT		equ	2
BMHD_PLANES		equ	8
BMHD_MASKING		equ	9
BMHD_COMPRESSION	equ	10
BMHD_HAS_MASK_PLANE	equ	1

; a0 = the file, a1 = a bitmap to fill with the planes, interleaved row by row, a2 = a palette to fill with a colour for
; each of their values; d0.w = width, a multiple of 16, d1.w = height, d2.w = planes.
; Returns with d0 = 0 and Z set if the picture is narrower, wider or shorter, or has other planes.
iff_unpack:
	movem.l	d2-d5/a2-a3,-(sp)
	move.w	d0,d3
	move.w	d1,d4
	move.l	#"BMHD",d0
	bsr	iff_find
	bne	.failed
	cmp.w	BMHD_WIDTH(a3),d3
	bne	.failed
	cmp.w	BMHD_HEIGHT(a3),d4
	bhi	.failed
	cmp.b	BMHD_PLANES(a3),d2
	bne	.failed
	cmp.b	#BMHD_HAS_MASK_PLANE,BMHD_MASKING(a3)
	beq	.failed
	move.b	BMHD_COMPRESSION(a3),d5
	lsr.w	#3,d3
	mulu	d2,d3
	mulu	d4,d3			; the bitmap's bytes

	move.l	#"CMAP",d0
	bsr	iff_find
	bne	.failed
	moveq	#1,d4
	lsl.w	d2,d4
.colour	moveq	#0,d0
	move.b	(a3)+,d0		; the high digit of each of red, green and blue
	lsl.w	#4,d0
	move.b	(a3)+,d0
	lsl.w	#4,d0
	move.b	(a3)+,d0
	lsr.w	#4,d0
	move.w	d0,(a2)+
	subq.w	#1,d4
	bne.s	.colour

	move.l	#"BODY",d0
	bsr	iff_find
	bne.s	.failed
	lea	(a1,d3.l),a2
	; ByteRun1: a count n, then n + 1 bytes; or a negative n, then a byte to write 1 - n times.
.run	moveq	#1,d0			; without compression, two bytes at a time
	tst.b	d5
	beq.s	.copy
	move.b	(a3)+,d0
	bpl.s	.copy
	neg.b	d0
	bmi.s	.run			; -128 means nothing
	move.b	(a3)+,d1
.repeat	move.b	d1,(a1)+
	dbf	d0,.repeat
	bra.s	.next
.copy	move.b	(a3)+,(a1)+
	dbf	d0,.copy
.next	cmp.l	a2,a1
	blo.s	.run
	moveq	#1,d0
	bra.s	.done
.failed	moveq	#0,d0
.done	movem.l	(sp)+,d2-d5/a2-a3
	rts

; Points a3 at the data of the first chunk named d0 in the file at a0, and sets Z if there is one.
iff_find:
	lea	12(a0),a3
.chunk	move.l	a3,d1
	sub.l	a0,d1
	cmp.l	4(a0),d1
	bhi.s	.done
	addq.l	#8,a3
	cmp.l	-8(a3),d0
	beq.s	.done
	move.l	-4(a3),d1
	addq.l	#1,d1			; chunks begin at even addresses
	and.w	#-2,d1
	add.l	d1,a3
	bra.s	.chunk
.done	rts
