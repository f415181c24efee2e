; Makes the game's masks, sprites and copper lists.

; Leaves the first screen in a6.
set_up:	move.w	#PAL_LAKE_ROWS,lake_rows(a4)
	cmp.w	#50,loop_hz
	beq.s	.screens
	move.w	#NTSC_LAKE_ROWS,lake_rows(a4)
.screens
	bsr	make_masks
	lea	screens+SCREEN_BYTES,a6
	bsr	make_screen
	lea	screens,a6
	bsr	make_screen
	move.w	#SCREENS,stale_captions(a4)
	move.w	#48*PIXEL,balloon_x(a4)
	move.w	#72*PIXEL,balloon_y(a4)
	lea	things(a4),a2
	moveq	#THINGS-1,d6
.thing	bsr	launch
	move.w	#WIDTH/THINGS*PIXEL,d0
	mulu	d6,d0
	sub.w	d0,thing_x(a2)
	lea	THING_BYTES(a2),a2
	dbf	d6,.thing
	move.w	#NOISE_BYTES/2-1,d6
.noise	bsr	stir_noise
	dbf	d6,.noise
	move.l	#stir_noise,loop_background
	bra	start_sound

; A picture is solid wherever its colour is not 0.
make_masks:
	lea	art+SKY_ROWS*ROW_BYTES,a0
	lea	masks,a1
	moveq	#ART_ROWS-SKY_ROWS-1,d2
.row	moveq	#PLANE_BYTES/2-1,d1
.word	moveq	#0,d0
	rept	PLANES
	or.w	REPTN*PLANE_BYTES(a0),d0
	endr
	rept	PLANES
	move.w	d0,REPTN*PLANE_BYTES(a1)
	endr
	addq.l	#2,a0
	addq.l	#2,a1
	dbf	d1,.word
	lea	ROW_BYTES-PLANE_BYTES(a0),a0
	lea	ROW_BYTES-PLANE_BYTES(a1),a1
	dbf	d2,.row
	rts

make_screen:
	lea	art,a0
	lea	screen_bitmap(a6),a1
	move.w	#SKY_ROWS*ROW_BYTES/4-1,d0
.copy	move.l	(a0)+,(a1)+
	dbf	d0,.copy
	lea	screen_sprites(a6),a1
	rept	BALLOON_SPRITES		; planes 1 and 2, then 3 and 4, of each half
	lea	art+BALLOON_ART+(REPTN&1)*2*PLANE_BYTES+(REPTN&2),a0
	bsr	make_sprite
	endr
	bra	make_copper

; Fills both images of the sprite at a1 from the art at a0, and moves a1 to the next.
make_sprite:
	lea	2*IMAGE_BYTES(a1),a2
	addq.l	#4,a1
	moveq	#BALLOON_ROWS-1,d1
.row	move.w	(a0),d0
	swap	d0
	move.w	PLANE_BYTES(a0),d0
	move.l	d0,(a1)+
	move.l	d0,-(a2)
	lea	ROW_BYTES(a0),a0
	dbf	d1,.row
	lea	IMAGE_BYTES+4(a1),a1
	rts

; Adds a move of \2 to the register \1 to the copper list at a0.
PUT_MOVE macro
	move.w	#\1,(a0)+
	move.w	\2,(a0)+
	endm

; Each row is set up at the end of the line before, so the wait on line 255 is also the one that gets past it.
make_copper:
	lea	screen_copper(a6),a0
	move.w	lake_rows(a4),d0
	lsl.w	#8,d0
	add.w	#SHORE_LINE<<8|(RIGHT_EDGE&$ff),d0
	PUT_MOVE diwstrt,#TOP_LINE<<8|LEFT_EDGE
	PUT_MOVE diwstop,d0
	PUT_MOVE ddfstrt,#FETCH_START
	PUT_MOVE ddfstop,#FETCH_STOP
	PUT_MOVE bplcon0,#PLANES<<12|BPLCON0_COLOR
	PUT_MOVE bplcon1,#0
	PUT_MOVE bplcon2,#SPRITES_IN_FRONT
	PUT_MOVE bpl1mod,#ROW_BYTES-FETCH_BYTES
	PUT_MOVE bpl2mod,#ROW_BYTES-FETCH_BYTES
	lea	screen_bitmap(a6),a1
	move.w	#bplpt,d1
	moveq	#PLANES-1,d2
	move.w	#PLANE_BYTES,d3
	bsr	put_pointers
	lea	screen_sprites(a6),a1
	move.w	#sprpt,d1
	moveq	#BALLOON_SPRITES-1,d2
	move.w	#SPRITE_BYTES,d3
	bsr	put_pointers
	lea	in_air(pc),a2
	bsr	put_palette
	move.l	#((TOP_LINE-1)<<8|LINE_END|1)<<16|$fffe,d4
	moveq	#0,d3
.sky	bsr	put_row
	addq.w	#1,d3
	cmp.w	#SKY_ROWS,d3
	bne.s	.sky

	; From the last row on, each line steps back a row. The shore is one dark colour, which hides the new palette.
	PUT_MOVE bpl1mod,#-ROW_BYTES-FETCH_BYTES
	PUT_MOVE bpl2mod,#-ROW_BYTES-FETCH_BYTES
	lea	in_water(pc),a2
	bsr	put_palette
	move.l	a0,screen_lake(a6)
	subq.w	#2,d3
	move.w	lake_rows(a4),d2
.lake	bsr	put_row
	PUT_MOVE bplcon1,#0
	subq.w	#1,d3
	subq.w	#1,d2
	bne.s	.lake
	move.l	#COPPER_END,(a0)
	rts

; d2 + 1 pointers, from a1 in steps of d3, for the registers from d1.
put_pointers:
	move.l	a1,d0
	rept	2
	swap	d0
	move.w	d1,(a0)+
	move.w	d0,(a0)+
	addq.w	#2,d1
	endr
	add.w	d3,a1
	dbf	d2,put_pointers
	rts

; Each colour goes through the routine at a2. Colour 0 is left to the loop. The sprites have the same ones, from 16 on.
put_palette:
	moveq	#2*(SKY_COLOUR+1),d2
.colour	move.w	palette(a4,d2.w),d0
	jsr	(a2)
	move.w	d2,d1
	add.w	#color,d1
	rept	2
	move.w	d1,(a0)+
	move.w	d0,(a0)+
	add.w	#2*COLOURS,d1
	endr
	addq.w	#2,d2
	cmp.w	#2*COLOURS,d2
	bne.s	.colour
	rts

; The wait d4, which moves on a line, and the sky's colour in row d3 through the routine at a2.
put_row:
	move.l	d4,(a0)+
	add.l	#1<<24,d4
	moveq	#1,d0			; every other row changes early, which softens the edges of the bands
	and.w	d3,d0
	lsl.w	#2,d0
	add.w	d3,d0
	lsr.w	#3,d0
	add.w	d0,d0
	move.w	sky(pc,d0.w),d0
	jsr	(a2)
	PUT_MOVE color+2*SKY_COLOUR,d0
	rts

; Makes the colour d0 three quarters as bright, and a little more violet.
in_water:
	move.w	d0,d1
	lsr.w	#2,d1
	and.w	#$333,d1
	sub.w	d1,d0
	add.w	#$102,d0
in_air:	rts

; A colour for each eight rows.
sky:	dc.w	$013,$014,$114,$115,$225,$326,$426,$537,$637,$847,$a47
	dc.w	$c56,$d66,$e75,$f85,$f95,$fa5,$fb5,$fc6,$fc6,$fc6,$fc6
