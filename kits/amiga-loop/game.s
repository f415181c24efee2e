; Starfall: steer the balloon into the stars, and away from the bats.
;
; Throughout, a5 holds CUSTOM, a4 the game's variables and a6 the screen that is being drawn.

	include	"loop.s"
	include	"iff.s"
	include	"game.i"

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

	include	"game_draw.s"
	include	"game_setup.s"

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
