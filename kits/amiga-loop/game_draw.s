; Draws a frame of the game on the screen at a6.

draw:	lea	screen_things(a6),a3
	bsr	wipe
	tst.w	stale_captions(a4)	; nothing flies behind the captions, so they stay until they change
	beq.s	.things
	subq.w	#1,stale_captions(a4)
	lea	screen_captions(a6),a3
	bsr	wipe
	bsr	draw_captions

.things	lea	screen_things(a6),a3
	lea	things(a4),a2
	moveq	#THINGS-1,d6
.thing	move.w	thing_x(a2),d0
	asr.w	#4,d0
	cmp.w	#WIDTH-MARGIN,d0
	bge.s	.next
	move.w	thing_y(a2),d1
	move.l	thing_kind(a2),a0
	move.w	thing_age(a2),d2
	lsr.w	#2,d2
	and.w	picture_last(a0),d2
	bsr	draw_frame
.next	lea	THING_BYTES(a2),a2
	dbf	d6,.thing

	bsr	place_balloon
	bsr	ripple
	BLITTER_WAIT a5
	lea	screen_copper(a6),a0
	bra	loop_show

; Puts the backdrop back under the layer at a3.
wipe:	BLITTER_WAIT a5
	move.l	#BLIT_COPY<<16,bltcon0(a5)
	move.l	#$ffffffff,bltafwm(a5)
	lea	layer_blits(a3),a0
	bra.s	.test
.blit	movem.w	(a0)+,d0-d2
	lea	art,a1
	add.w	d1,a1
	BLITTER_WAIT a5
	move.w	d0,bltamod(a5)
	move.w	d0,bltdmod(a5)
	move.l	a1,bltapt(a5)
	lea	screen_bitmap(a6),a1
	add.w	d1,a1
	move.l	a1,bltdpt(a5)
	move.w	d2,bltsize(a5)
	subq.w	#6,layer_used(a3)
.test	tst.w	layer_used(a3)
	bne.s	.blit
	rts

; A place in art.iff: row, word, width in words, rows, frames. The further frames are in the next words.
PICTURE	macro
	dc.w	(\1-SKY_ROWS)*ROW_BYTES+2*\2,PLANE_BYTES-2*(\3+1),(\4*PLANES)<<6|(\3+1),\5-1
	endm
		rsreset
picture_offset	rs.w	1
picture_modulo	rs.w	1
picture_size	rs.w	1
picture_last	rs.w	1

star:		PICTURE	168,0,1,16,8
bat:		PICTURE	168,8,1,16,4
burst:		PICTURE	168,12,1,16,4
heart:		PICTURE	168,16,1,10,1
digit:		PICTURE	184,0,1,10,10
press_fire:	PICTURE	184,10,5,10,1
best_word:	PICTURE	184,15,2,10,1
logo:		PICTURE	196,2,11,34,1

; Draws the picture at a0 at (d0, d1), in the layer at a3; draw_frame takes its frame in d2. Both change d2 to d4.
; A is the mask, B the picture and C the screen. The blit is a word wider than the picture, for it to shift into.
draw_picture:
	moveq	#0,d2
draw_frame:
	add.w	d2,d2
	add.w	picture_offset(a0),d2
	mulu	#ROW_BYTES,d1
	moveq	#15,d3
	and.w	d0,d3
	ror.w	#4,d3			; the shift, where BLTCON0 and BLTCON1 have it
	lsr.w	#4,d0
	add.w	d0,d0
	add.w	d0,d1
	movem.w	picture_modulo(a0),d0/d4
	move.w	layer_used(a3),a0
	movem.w	d0-d1/d4,layer_blits(a3,a0.w)
	addq.w	#6,layer_used(a3)
	lea	screen_bitmap(a6),a1
	add.w	d1,a1
	BLITTER_WAIT a5
	move.w	d3,bltcon1(a5)
	or.w	#BLIT_COOKIE_CUT,d3
	move.w	d3,bltcon0(a5)
	move.l	#$ffff0000,bltafwm(a5)
	move.w	d0,bltamod(a5)
	move.w	d0,bltbmod(a5)
	move.w	d0,bltcmod(a5)
	move.w	d0,bltdmod(a5)
	lea	masks,a0
	add.w	d2,a0
	move.l	a0,bltapt(a5)
	lea	art+SKY_ROWS*ROW_BYTES,a0
	add.w	d2,a0
	move.l	a0,bltbpt(a5)
	move.l	a1,bltcpt(a5)
	move.l	a1,bltdpt(a5)
	move.w	d4,bltsize(a5)
	rts

; Draws \1 at (\2, \3).
CAPTION	macro
	lea	\1(pc),a0
	move.w	\2,d0
	moveq	#\3,d1
	bsr	draw_picture
	endm

draw_captions:
	move.w	score(a4),d5
	moveq	#24,d6
	bsr	draw_number
	move.w	lives(a4),d5
	beq.s	.title
	move.w	#317,d6
.heart	CAPTION	heart,d6,SCORE_Y
	sub.w	#HEART_WIDTH,d6
	subq.w	#1,d5
	bne.s	.heart
.done	rts
.title	tst.w	safe_frames(a4)
	bne.s	.done
	CAPTION	best_word,#258,SCORE_Y
	move.w	best(a4),d5
	move.w	#296,d6
	bsr	draw_number
	CAPTION	logo,#92,28
	CAPTION	press_fire,#136,68
	rts

; Draws the number d5 from x = d6.
draw_number:
	moveq	#(DIGITS-1)*DIGIT_WIDTH,d7
.digit	and.l	#$ffff,d5
	divu	#10,d5
	move.l	d5,d2
	swap	d2
	lea	digit(pc),a0
	move.w	d6,d0
	add.w	d7,d0
	moveq	#SCORE_Y,d1
	bsr	draw_frame
	subq.w	#DIGIT_WIDTH,d7
	bpl.s	.digit
	rts

; Two attached pairs side by side. Each channel shows the balloon, and lower down its reflection.
place_balloon:
	moveq	#0,d2			; behind the border
	btst	#2,safe_frames+1(a4)
	bne.s	.place
	move.w	balloon_x(a4),d2
	asr.w	#4,d2
	add.w	#LEFT_EDGE-1-MARGIN,d2
.place	move.w	balloon_y(a4),d3
	asr.w	#4,d3
	lea	screen_sprites(a6),a0
	moveq	#TOP_LINE,d1
	add.w	d3,d1
	bsr.s	place_image
	lea	screen_sprites+IMAGE_BYTES(a6),a0
	move.w	#SHORE_LINE+SKY_ROWS-1-BALLOON_ROWS,d1
	sub.w	d3,d1

; a0 = an image of the first sprite, d1 = its line, d2 = its x.
place_image:
	moveq	#0,d0
	move.w	d1,d4
	add.w	#BALLOON_ROWS,d4
	lsl.w	#8,d1			; bit 8 of each line goes through X into the low bits of SPRxCTL
	addx.w	d0,d0
	lsl.w	#8,d4
	addx.w	d0,d0
	move.w	d2,d5
	lsr.w	#1,d5
	addx.w	d0,d0
	or.w	d4,d0
	move.b	d5,d1
	swap	d1
	move.w	d0,d1
	moveq	#BALLOON_SPRITES/2-1,d0
.pair	move.l	d1,(a0)
	move.l	d1,SPRITE_BYTES(a0)
	or.w	#SPRITE_ATTACH,SPRITE_BYTES+2(a0)
	add.l	#(16/2)<<16,d1
	lea	2*SPRITE_BYTES(a0),a0
	dbf	d0,.pair
	rts

ripple:	move.l	screen_lake(a6),a0
	move.w	clock(a4),d0
	lsr.w	#2,d0
	move.w	lake_rows(a4),d1
	subq.w	#1,d1
.row	and.w	#15,d0
	move.b	.shifts(pc,d0.w),LAKE_ROW_BYTES-1(a0)
	lea	LAKE_ROW_BYTES(a0),a0
	subq.w	#1,d0
	dbf	d1,.row
	rts
	; BPLCON1 shifts the odd and the even planes by a digit each.
.shifts	dc.b	$00,$00,$00,$11,$11,$22,$22,$33,$33,$33,$33,$22,$22,$11,$11,$00
