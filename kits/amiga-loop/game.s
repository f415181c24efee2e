; Starfall: steer the balloon into the stars, and away from the bats.
;
; Throughout, a5 holds CUSTOM, a4 the game's variables and a6 the screen that is being drawn.

	include	"loop.s"
	include	"iff.s"

; The art and the screens have one shape: four planes interleaved, so that one blit does them all. The 16 pixels on
; either side are never shown, which saves clipping.
WIDTH		equ	352
MARGIN		equ	16
PLANES		equ	4
COLOURS		equ	1<<PLANES
PLANE_BYTES	equ	WIDTH/8
ROW_BYTES	equ	PLANES*PLANE_BYTES
SKY_ROWS	equ	168
ART_ROWS	equ	236
SCREENS		equ	2

; In beam positions. The lake has no bitmap: it is the sky again, upside down.
TOP_LINE	equ	$2c
LEFT_EDGE	equ	$81
RIGHT_EDGE	equ	$1c1
LINE_END	equ	$e0
FETCH_START	equ	$30
FETCH_STOP	equ	$d0
FETCH_BYTES	equ	(FETCH_STOP-FETCH_START)/4+2
SHORE_LINE	equ	TOP_LINE+SKY_ROWS
PAL_LAKE_ROWS	equ	88
NTSC_LAKE_ROWS	equ	32
SKY_COLOUR	equ	1
LAKE_ROW_BYTES	equ	12		; in the copper list: a wait, the sky's colour and BPLCON1
COPPER_BYTES	equ	4*(128+2*SKY_ROWS)+LAKE_ROW_BYTES*PAL_LAKE_ROWS

; Positions and speeds are in sixteenths of a pixel.
PIXEL		equ	16
TOP_SPEED	equ	36
THRUST		equ	3
CEILING		equ	14
FLOOR		equ	120
SLOWEST		equ	12
THINGS		equ	10
THING_SIZE	equ	16
HIGHEST_THING	equ	24
UNDER_TITLE	equ	92
LOWEST_THING	equ	136
BURST_FRAMES	equ	16
BALLOON_WIDTH	equ	32
BALLOON_ROWS	equ	40
BALLOON_ART	equ	196*ROW_BYTES
BALLOON_SPRITES	equ	4
GRAZE		equ	8
LIVES		equ	3
SAFE_FRAMES	equ	100
MOST_CATCHING_UP equ	4
DIGITS		equ	4
DIGIT_WIDTH	equ	8
HEART_WIDTH	equ	12
SCORE_Y		equ	4
MOST_BLITS	equ	THINGS+2*DIGITS

WAVE_BYTES	equ	32
NOISE_BYTES	equ	2048
CHIME_FRAMES	equ	24
CRASH_FRAMES	equ	48
LOW_PERIOD	equ	168
HIGH_PERIOD	equ	126
NOISE_PERIOD	equ	900

SPRITE_ATTACH	equ	1<<7
SPRITES_IN_FRONT equ	$24
BLIT_COPY	equ	$09f0		; D = A
BLIT_COOKIE_CUT	equ	$0fca		; D = B where A is set, else C

		rsreset
thing_kind	rs.l	1		; its picture
thing_x		rs.w	1
thing_speed	rs.w	1
thing_level	rs.w	1		; in whole pixels
thing_y		rs.w	1		; likewise
thing_age	rs.w	1
THING_BYTES	rs.b	0

; What has been drawn on a screen, and is to be wiped from it.
		rsreset
layer_used	rs.w	1		; bytes of layer_blits
layer_blits	rs.w	3*MOST_BLITS	; modulo, offset, BLTSIZE
LAYER_BYTES	rs.b	0

; One is shown while the other is drawn. A sprite has two images, each after its control words, and ends with zeros.
IMAGE_BYTES	equ	4+4*BALLOON_ROWS
SPRITE_BYTES	equ	2*IMAGE_BYTES+4
		rsreset
screen_lake	rs.l	1		; its first row in the copper list
screen_things	rs.b	LAYER_BYTES
screen_captions	rs.b	LAYER_BYTES
screen_sprites	rs.b	BALLOON_SPRITES*SPRITE_BYTES
screen_copper	rs.b	COPPER_BYTES
screen_bitmap	rs.b	SKY_ROWS*ROW_BYTES
SCREEN_BYTES	rs.b	0

		rsreset
balloon_x	rs.w	2		; the position, then the speed
balloon_y	rs.w	2
input		rs.w	1
clock		rs.w	1
seed		rs.w	1
score		rs.w	1
best		rs.w	1
lives		rs.w	1
safe_frames	rs.w	1
chime_frames	rs.w	1
crash_frames	rs.w	1
stale_captions	rs.w	1		; how many screens have yet to show a change
lake_rows	rs.w	1
noise_at	rs.w	1
noise_value	rs.w	1
palette		rs.w	COLOURS
things		rs.b	THINGS*THING_BYTES
GAME_BYTES	rs.b	0

main:	lea	CUSTOM,a5
	lea	game,a4
	lea	art_file,a0
	lea	art,a1
	lea	palette(a4),a2
	move.w	#WIDTH,d0
	move.w	#ART_ROWS,d1
	moveq	#PLANES,d2
	bsr	iff_unpack
	beq.s	.failed
	move.w	#DMAF_RASTER|DMAF_SPRITE|DMAF_BLITTER,d0
	bsr	loop_open
	beq.s	.failed
	bsr	set_up

.pass	bsr	loop_wait
	moveq	#MOST_CATCHING_UP,d7	; after a late pass the game catches up, but not so far as to be late again
	cmp.l	d0,d7
	bls.s	.input
	move.l	d0,d7
.input	bsr	loop_read_input
	move.w	d0,input(a4)
.update	bsr	update
	subq.w	#1,d7
	bne.s	.update
	bsr	draw
	move.l	#screens,d0
	cmp.l	d0,a6
	bne.s	.swap
	add.l	#SCREEN_BYTES,d0
.swap	move.l	d0,a6
	btst	#INPUT_QUIT,input+1(a4)
	beq.s	.pass

	bsr	loop_close
	moveq	#0,d0
	rts
.failed	moveq	#20,d0
	rts

; d0 = the number that follows d0.
next_random:
	mulu	#25173,d0
	add.w	#13849,d0
	rts

; d0 = a number below d1.
random_below:
	move.w	seed(a4),d0
	bsr.s	next_random
	move.w	d0,seed(a4)
	mulu	d1,d0
	swap	d0
	rts

; Counts the word \1 down to 0, and leaves it in d0.
COUNT_DOWN macro
	move.w	\1,d0
	beq.s	.zero\@
	subq.w	#1,d0
	move.w	d0,\1
.zero\@
	endm

;---------------------------------------------------------------------------------------------------------------- Sound

; The background job: no crash sounds quite like the last.
stir_noise:
	move.w	noise_value(a4),d0
	bsr.s	next_random
	move.w	d0,noise_value(a4)
	addq.w	#2,noise_at(a4)
	move.w	noise_at(a4),d1
	and.w	#NOISE_BYTES-1,d1
	lea	noise,a0
	move.w	d0,(a0,d1.w)
	rts

; Each sound loops for ever on a left and a right channel, and is played by its volume.
start_sound:
	lea	aud0(a5),a0
	moveq	#2-1,d0
.side	move.l	#wave,ac_ptr(a0)
	move.w	#WAVE_BYTES/2,ac_len(a0)
	move.w	#LOW_PERIOD,ac_per(a0)
	move.l	#noise,2*ac_SIZEOF+ac_ptr(a0)
	move.w	#NOISE_BYTES/2,2*ac_SIZEOF+ac_len(a0)
	move.w	#NOISE_PERIOD,2*ac_SIZEOF+ac_per(a0)
	lea	ac_SIZEOF(a0),a0
	dbf	d0,.side
	move.w	#DMAF_SETCLR|DMAF_AUDIO,dmacon(a5)
	rts

update_sound:
	COUNT_DOWN chime_frames(a4)
	move.w	#LOW_PERIOD,d1
	cmp.w	#CHIME_FRAMES-4,d0
	bhs.s	.play
	moveq	#HIGH_PERIOD,d1
.play	add.w	d0,d0
	move.w	d1,aud0+ac_per(a5)
	move.w	d1,aud1+ac_per(a5)
	move.w	d0,aud0+ac_vol(a5)
	move.w	d0,aud1+ac_vol(a5)
	COUNT_DOWN crash_frames(a4)
	move.w	d0,aud2+ac_vol(a5)
	move.w	d0,aud3+ac_vol(a5)
	rts

;------------------------------------------------------------------------------------------------------------- The game

; Keeps d7.
update:	addq.w	#1,clock(a4)
	tst.w	safe_frames(a4)
	beq.s	.title
	subq.w	#1,safe_frames(a4)
	bne.s	.steer
	move.w	#SCREENS,stale_captions(a4)	; after the last life, the title returns now
.title	tst.w	lives(a4)
	bne.s	.steer
	btst	#INPUT_FIRE,input+1(a4)
	beq.s	.steer
	bsr	start_game

.steer	lea	balloon_x(a4),a0
	moveq	#INPUT_LEFT,d1
	move.w	#MARGIN*PIXEL,d2
	move.w	#(WIDTH-MARGIN-BALLOON_WIDTH)*PIXEL,d3
	bsr	steer
	lea	balloon_y(a4),a0
	moveq	#INPUT_UP,d1
	move.w	#CEILING*PIXEL,d2
	move.w	#FLOOR*PIXEL,d3
	bsr	steer

	lea	things(a4),a2
	moveq	#THINGS-1,d6
.thing	bsr	move_thing
	tst.w	lives(a4)
	beq.s	.next
	bsr	collide
.next	lea	THING_BYTES(a2),a2
	dbf	d6,.thing
	bra	update_sound

start_game:
	clr.w	score(a4)
	move.w	#LIVES,lives(a4)
	move.w	clock(a4),d0
	add.w	d0,seed(a4)
	move.w	#SAFE_FRAMES,safe_frames(a4)
	move.w	#SCREENS,stale_captions(a4)
	rts

; a0 = a position and its speed, d1 = the input bit that lowers it (the next raises it), d2 and d3 = its limits.
steer:	moveq	#-TOP_SPEED,d0
	btst	d1,input+1(a4)
	bne.s	.thrust
	moveq	#TOP_SPEED,d0
	addq.w	#1,d1
	btst	d1,input+1(a4)
	bne.s	.thrust
	moveq	#0,d0
.thrust	move.w	2(a0),d1
	cmp.w	d0,d1
	beq.s	.move
	blt.s	.raise
	subq.w	#2*THRUST,d1
.raise	addq.w	#THRUST,d1
.move	move.w	d1,2(a0)
	add.w	(a0),d1
	cmp.w	d2,d1
	bge.s	.most
	move.w	d2,d1
.most	cmp.w	d3,d1
	ble.s	.done
	move.w	d3,d1
.done	move.w	d1,(a0)
	rts

; Puts the thing at a2 out of sight on the right. The higher the score, the faster, and the likelier to be a bat.
launch:	move.w	score(a4),d2
	lsr.w	#2,d2
	cmp.w	#16,d2
	bls.s	.kind
	moveq	#16,d2
.kind	move.l	#star,thing_kind(a2)
	moveq	#40,d1
	bsr	random_below
	sub.w	d2,d0
	cmp.w	#10,d0
	bge.s	.place
	move.l	#bat,thing_kind(a2)
.place	move.w	#WIDTH/2,d1
	bsr	random_below
	add.w	#WIDTH-MARGIN,d0
	lsl.w	#4,d0
	move.w	d0,thing_x(a2)
	moveq	#16,d1
	bsr	random_below
	add.w	d2,d0
	add.w	#SLOWEST,d0
	move.w	d0,thing_speed(a2)
	moveq	#HIGHEST_THING,d2
	tst.w	lives(a4)
	bne.s	.level
	moveq	#UNDER_TITLE,d2
.level	move.w	#LOWEST_THING,d1
	sub.w	d2,d1
	bsr	random_below
	add.w	d2,d0
	move.w	d0,thing_level(a2)
	moveq	#64,d1
	bsr	random_below
	move.w	d0,thing_age(a2)
	rts

move_thing:
	addq.w	#1,thing_age(a2)
	move.w	thing_speed(a2),d0
	sub.w	d0,thing_x(a2)
	bmi.s	.launch
	cmp.l	#burst,thing_kind(a2)
	bne.s	.bob
	cmp.w	#BURST_FRAMES,thing_age(a2)
	bne.s	.done
.launch	bsr	launch
.bob	move.w	thing_age(a2),d0
	lsr.w	#1,d0
	and.w	#WAVE_BYTES-1,d0
	lea	wave,a0
	move.b	(a0,d0.w),d0
	ext.w	d0
	asr.w	#4,d0
	add.w	thing_level(a2),d0
	move.w	d0,thing_y(a2)
.done	rts

; Deals with the thing at a2, if it touches the balloon.
collide:
	move.w	thing_x(a2),d0
	asr.w	#4,d0
	move.w	balloon_x(a4),d1
	asr.w	#4,d1
	sub.w	d1,d0
	cmp.w	#GRAZE-THING_SIZE,d0
	ble	.done
	cmp.w	#BALLOON_WIDTH-GRAZE,d0
	bge	.done
	move.w	thing_y(a2),d0
	move.w	balloon_y(a4),d1
	asr.w	#4,d1
	sub.w	d1,d0
	cmp.w	#GRAZE-THING_SIZE,d0
	ble	.done
	cmp.w	#BALLOON_ROWS-GRAZE,d0
	bge	.done

	cmp.l	#star,thing_kind(a2)
	bne.s	.bat
	move.w	#CHIME_FRAMES,chime_frames(a4)
	addq.w	#1,score(a4)
	move.w	score(a4),d0
	cmp.w	best(a4),d0
	bls.s	.burst
	move.w	d0,best(a4)
	bra.s	.burst

.bat	cmp.l	#bat,thing_kind(a2)
	bne.s	.done
	tst.w	safe_frames(a4)
	bne.s	.done
	move.w	#SAFE_FRAMES,safe_frames(a4)
	move.w	#CRASH_FRAMES,crash_frames(a4)
	subq.w	#1,lives(a4)
	bne.s	.burst
	lea	things(a4),a0
	moveq	#THINGS-1,d0
.all	move.l	#burst,thing_kind(a0)
	clr.w	thing_age(a0)
	lea	THING_BYTES(a0),a0
	dbf	d0,.all

.burst	move.l	#burst,thing_kind(a2)
	clr.w	thing_age(a2)
	move.w	#SCREENS,stale_captions(a4)
.done	rts

;-------------------------------------------------------------------------------------------------------------- Drawing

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

;----------------------------------------------------------------------------------------------------------- Setting up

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

	section	files,data

art_file:
	incbin	"art.iff"

	section	chip,data_c

; One sine wave is both the chime and the way that things bob.
wave:	dc.b	0,25,49,71,90,106,117,125,127,125,117,106,90,71,49,25
	dc.b	0,-25,-49,-71,-90,-106,-117,-125,-127,-125,-117,-106,-90,-71,-49,-25

	section	buffers,bss_c

art:		ds.b	ART_ROWS*ROW_BYTES
masks:		ds.b	(ART_ROWS-SKY_ROWS)*ROW_BYTES
screens:	ds.b	SCREENS*SCREEN_BYTES
noise:		ds.b	NOISE_BYTES

	section	variables,bss

game:		ds.b	GAME_BYTES
