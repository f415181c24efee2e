; Takes over the Amiga, runs a game at one pass a frame, and gives the machine back.
; Include this before any code of your own: the program starts here, and calls `main`. empty.s shows the order of calls.
;
; Every routine may change d0, d1, a0 and a1, and keeps the other registers.

	include	"hardware/custom.i"
	include	"hardware/dmabits.i"
	include	"hardware/intbits.i"
	include	"hardware/cia.i"

; 0: loop_wait polls, and no interrupt is on. 1: it uses the vertical-blank interrupt, and runs loop_background.
	ifnd	LOOP_INTERRUPT
LOOP_INTERRUPT	equ	0
	endif

; 1: colour 0 is blue while a pass works (red after a late one), and green while it waits.
	ifnd	LOOP_RASTER_BAR
LOOP_RASTER_BAR	equ	0
	endif

; The numbers of the bits that loop_read_input returns.
INPUT_UP	equ	0
INPUT_DOWN	equ	1
INPUT_LEFT	equ	2
INPUT_RIGHT	equ	3
INPUT_FIRE	equ	4
INPUT_QUIT	equ	5		; the left mouse button

CUSTOM		equ	$dff000
CIAA		equ	$bfe001
CIAB		equ	$bfd000
ALL_BITS	equ	$7fff		; clears them, in DMACON, INTENA, INTREQ and ADKCON
COPPER_NOOP	equ	$1fe
COPPER_END	equ	$fffffffe
BPLCON0_COLOR	equ	1<<9

LEVEL1_VECTOR	equ	$64
LEVEL3_VECTOR	equ	$6c
SAVED_VECTORS	equ	6
MOST_NTSC_LINES	equ	288
CLICK_FRAMES	equ	50		; at the longest
BAR_WORKING	equ	$05c
BAR_LATE	equ	$f00
BAR_WAITING	equ	$040

	include	"system.i"

; Use this before you write a blitter register, or what a blit has written. \1 is a register that holds CUSTOM.
BLITTER_WAIT macro
	tst.w	dmaconr(\1)		; the first Agnus does not report a blit until it has had the bus
.busy\@	btst	#DMAB_BLTDONE-8,dmaconr(\1)
	bne.s	.busy\@
	endm

	section	code,code

; From the shell or from Workbench. What main leaves in d0 is the return code, and it may change any register.
loop_start:
	movem.l	d2-d7/a2-a6,-(sp)
	move.l	EXEC_BASE.w,a6
	move.l	EXEC_THIS_TASK(a6),d0
	beq.s	.run			; a test ROM has no tasks
	move.l	d0,a2
	moveq	#0,d0
	tst.l	PROCESS_CLI(a2)
	bne.s	.run
	lea	PROCESS_PORT(a2),a0
	jsr	EXEC_WAIT_PORT(a6)
	lea	PROCESS_PORT(a2),a0
	jsr	EXEC_GET_MSG(a6)
.run	move.l	d0,-(sp)		; Workbench's message, or 0
	jsr	main
	move.l	d0,d2
	move.l	(sp)+,d3
	beq.s	.done
	move.l	EXEC_BASE.w,a6
	jsr	EXEC_FORBID(a6)		; or Workbench could unload us before we return
	move.l	d3,a1
	jsr	EXEC_REPLY_MSG(a6)
.done	move.l	d2,d0
	movem.l	(sp)+,d2-d7/a2-a6
	rts

; Takes the machine, with a black screen. d0 has the DMA channels to turn on besides the copper. Load your files first:
; the system must not be called until loop_close. Returns with d0 = 0 and Z set if it failed, having changed nothing.
loop_open:
	movem.l	d2/a5-a6,-(sp)
	move.w	d0,d2
	move.l	EXEC_BASE.w,a6
	lea	graphics_name(pc),a1
	moveq	#0,d0
	jsr	EXEC_OPEN_LIBRARY(a6)
	move.l	d0,saved_gfx
	beq	.done
	bsr	stop_drives
	bsr	build_head

	moveq	#0,d0			; a 68010 or later may have moved its vectors
	btst	#ATTN_68010,EXEC_ATTN_FLAGS+1(a6)
	beq.s	.vbr
	lea	read_vbr(pc),a5
	jsr	EXEC_SUPERVISOR(a6)
.vbr	move.l	d0,loop_vector_base

	; With no view, ECS and AGA go back to what the first chip set does, and a graphics card lets the picture by.
	jsr	EXEC_FORBID(a6)
	move.l	saved_gfx,a6
	move.l	GFX_ACTI_VIEW(a6),saved_view
	sub.l	a1,a1
	bsr	load_view
	jsr	GFX_OWN_BLITTER(a6)
	jsr	GFX_WAIT_BLIT(a6)

	lea	CUSTOM,a5
	move.w	intenar(a5),saved_intena
	move.w	#ALL_BITS,intena(a5)
	move.w	intreqr(a5),saved_intreq
	move.w	dmaconr(a5),saved_dmacon
	move.w	adkconr(a5),saved_adkcon
	move.l	loop_vector_base,a0
	lea	LEVEL1_VECTOR(a0),a0
	lea	saved_vectors,a1
	bsr	copy_vectors
	bsr	stop_chips
	bsr	measure_frame

	move.l	#head,cop1lc(a5)
	move.w	d0,copjmp1(a5)
	or.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_COPPER,d2
	move.w	d2,dmacon(a5)
	clr.b	has_waited
	if	LOOP_INTERRUPT
	move.l	loop_vector_base,a0
	move.l	#on_blank,LEVEL3_VECTOR(a0)
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a5)
	else
	bclr	#CIACRBB_ALARM,CIAB+ciacrb
	move.b	#0,CIAB+ciatodlow	; starts the line clock, if nothing has yet
	endif
	moveq	#1,d0
.done	movem.l	(sp)+,d2/a5-a6
	rts

; Gives the machine back, once the mouse button is up or a second has passed.
loop_close:
	movem.l	a5-a6,-(sp)
	lea	CUSTOM,a5
	BLITTER_WAIT a5
	move.w	#ALL_BITS,intena(a5)
	bsr	stop_chips
	; The system would take a button that is still down for a click on whatever lies under the pointer.
	moveq	#CLICK_FRAMES-1,d0
.held	btst	#CIAB_GAMEPORT0,CIAA+ciapra
	bne.s	.up
	bsr	poll_for_blank
	dbf	d0,.held
.up	lea	saved_vectors,a0
	move.l	loop_vector_base,a1
	lea	LEVEL1_VECTOR(a1),a1
	bsr	copy_vectors

	move.l	saved_gfx,a6
	move.l	GFX_COPINIT(a6),cop1lc(a5)
	move.l	GFX_LOF_LIST(a6),cop2lc(a5)	; the system's first list jumps to its second
	move.w	d0,copjmp1(a5)
	move.w	#DMAF_SETCLR,d1		; the same bit in all four
	move.w	saved_adkcon,d0
	or.w	d1,d0
	move.w	d0,adkcon(a5)
	move.w	saved_dmacon,d0
	or.w	d1,d0
	move.w	d0,dmacon(a5)
	move.w	saved_intreq,d0
	or.w	d1,d0
	move.w	d0,intreq(a5)
	or.w	saved_intena,d1
	move.w	d1,intena(a5)

	jsr	GFX_DISOWN_BLITTER(a6)
	move.l	saved_view,a1
	bsr	load_view
	move.l	EXEC_BASE.w,a6
	jsr	EXEC_PERMIT(a6)
	move.l	saved_gfx,a1
	jsr	EXEC_CLOSE_LIBRARY(a6)
	movem.l	(sp)+,a5-a6
	rts

; Waits for line 0. Returns in d0 the frames since it last returned: 1, unless the pass was late.
loop_wait:
	if	LOOP_RASTER_BAR
	move.w	#BAR_WAITING,CUSTOM+color
	endif
	bsr	wait_and_count
	bset	#0,has_waited
	bne.s	.count
	moveq	#1,d0			; setting up is not being late
.count	add.l	d0,loop_frames
	move.l	d0,d1
	subq.l	#1,d1
	add.l	d1,loop_late_frames
	if	LOOP_RASTER_BAR
	move.w	#BAR_WORKING,CUSTOM+color
	tst.l	d1
	beq.s	.done
	move.w	#BAR_LATE,CUSTOM+color
	endif
.done	rts

	if	LOOP_INTERRUPT

wait_and_count:
	move.l	d2,-(sp)
	move.w	blanks,d2
.idle	move.l	loop_background,d0
	beq.s	.test
	move.l	d0,a0
	jsr	(a0)
.test	move.w	blanks,d1
	cmp.w	d1,d2
	beq.s	.idle
	moveq	#0,d0
	move.w	d1,d0
	sub.w	clock_at_pass,d0
	move.w	d1,clock_at_pass
	move.l	(sp)+,d2
	rts

; The copper and the blitter share this level: tell them apart here if you turn on their interrupts.
on_blank:
	addq.w	#1,blanks
	move.w	#INTF_VERTB,CUSTOM+intreq
	move.w	#INTF_VERTB,CUSTOM+intreq	; a 68040 can return before one write has reached Paula
	rte

	else

; CIA-B counts lines on every model, where CIA-A may count the mains. It holds still from the high byte to the low.
wait_and_count:
	bsr	poll_for_blank
	moveq	#0,d1
	move.b	CIAB+ciatodhi,d1
	swap	d1
	move.b	CIAB+ciatodmid,d1
	lsl.w	#8,d1
	move.b	CIAB+ciatodlow,d1
	move.l	d1,d0
	sub.l	clock_at_pass,d0
	move.l	d1,clock_at_pass
	and.l	#$ffffff,d0
	moveq	#0,d1
	move.w	frame_lines,d1
	lsr.w	#1,d1
	add.l	d1,d0			; to the nearest frame
	divu	frame_lines,d0
	and.l	#$ffff,d0
	bne.s	.done
	moveq	#1,d0
.done	rts

	endif

; Agnus raises this request on line 0 whether or not its interrupt is on, and it stays until it is cleared. So, unlike a
; test of the beam, it cannot be missed, seen twice or read in halves. Keeps all registers.
poll_for_blank:
	move.w	#INTF_VERTB,CUSTOM+intreq
.poll	btst	#INTB_VERTB,CUSTOM+intreqr+1
	beq.s	.poll
	rts

; Shows the copper list at a0 from the next frame on. Sprites that it does not point anywhere are empty.
loop_show:
	lea	head_first_slot,a1
	move.w	#copjmp2,d1
	cmp.w	head_points,d1
	bne.s	.fill
	lea	head_second_slot,a1
	move.w	#COPPER_NOOP,d1
.fill	move.l	a0,d0
	move.w	d0,6(a1)
	swap	d0
	move.w	d0,2(a1)
	move.w	d1,head_points
	rts

; Returns in d0 the INPUT bits of the joystick in port 2 and of the mouse.
loop_read_input:
	move.w	CUSTOM+joy1dat,d1	; as a mouse's two counters would be: two bits of each, in Gray code
	moveq	#3,d0
	and.w	d1,d0
	move.b	.low(pc,d0.w),d0
	lsr.w	#8,d1
	and.w	#3,d1
	or.b	.high(pc,d1.w),d0
	move.b	CIAA+ciapra,d1		; a button reads 0 while it is held
	btst	#CIAB_GAMEPORT1,d1
	bne.s	.mouse
	bset	#INPUT_FIRE,d0
.mouse	btst	#CIAB_GAMEPORT0,d1
	bne.s	.done
	bset	#INPUT_QUIT,d0
.done	rts
.low	dc.b	0,1<<INPUT_DOWN,1<<INPUT_DOWN|1<<INPUT_RIGHT,1<<INPUT_RIGHT
.high	dc.b	0,1<<INPUT_UP,1<<INPUT_UP|1<<INPUT_LEFT,1<<INPUT_LEFT

; Returns in d0 the line that the beam is on.
loop_beam_line:
	move.l	CUSTOM+vposr,d0		; two reads, and the beam may move on between them
	move.w	CUSTOM+vposr,d1
	swap	d0
	eor.w	d0,d1
	btst	#0,d1
	bne.s	loop_beam_line
	swap	d0
	lsr.l	#8,d0
	and.l	#$1ff,d0
	rts

; The drive that loaded us is still turning, and would be until we quit. Asking also lets its last transfer finish.
stop_drives:
	movem.l	d2/a2,-(sp)
	lea	drive_port,a2
	move.l	EXEC_THIS_TASK(a6),PORT_TASK(a2)
	beq	.done			; a test ROM has no tasks
	moveq	#-1,d0
	jsr	EXEC_ALLOC_SIGNAL(a6)
	move.b	d0,PORT_SIGNAL(a2)
	bmi	.done
	move.b	#TYPE_MSGPORT,NODE_TYPE(a2)
	move.l	#drive_port+PORT_TAIL,PORT_HEAD(a2)
	move.l	#drive_port+PORT_HEAD,PORT_TAIL_PRED(a2)
	lea	drive_request,a2
	move.l	#drive_port,REQUEST_PORT(a2)
	move.w	#REQUEST_BYTES,REQUEST_SIZE(a2)
	moveq	#3,d2
.unit	lea	trackdisk_name(pc),a0
	move.l	d2,d0
	move.l	a2,a1
	moveq	#0,d1
	jsr	EXEC_OPEN_DEVICE(a6)
	tst.b	d0
	bne.s	.next
	move.w	#TRACKDISK_MOTOR,REQUEST_COMMAND(a2)
	clr.l	REQUEST_LENGTH(a2)
	move.l	a2,a1
	jsr	EXEC_DO_IO(a6)
	move.l	a2,a1
	jsr	EXEC_CLOSE_DEVICE(a6)
.next	dbf	d2,.unit
	moveq	#0,d0
	move.b	drive_port+PORT_SIGNAL,d0
	jsr	EXEC_FREE_SIGNAL(a6)
.done	movem.l	(sp)+,d2/a2
	rts

read_vbr:
	dc.w	$4e7a,$0801		; movec vbr,d0
	rte

; An interlaced view has a list for each field, so it takes two frames to go.
load_view:
	jsr	GFX_LOAD_VIEW(a6)
	jsr	GFX_WAIT_TOF(a6)
	jmp	GFX_WAIT_TOF(a6)

copy_vectors:
	moveq	#SAVED_VECTORS-1,d0
.copy	move.l	(a0)+,(a1)+
	dbf	d0,.copy
	rts

; Interrupts must be off. DMA stops in the blank, since a sprite that loses it halfway leaves a stripe.
stop_chips:
	bsr	poll_for_blank
	move.w	#ALL_BITS,dmacon(a5)
	move.w	#ALL_BITS,adkcon(a5)
	move.w	#ALL_BITS,intreq(a5)
	moveq	#0,d0			; on a 68000, clr would read the register first
	lea	spr+sd_ctl(a5),a0
	moveq	#8-1,d1
.sprite	move.w	d0,(a0)
	addq.l	#sd_SIZEOF,a0
	dbf	d1,.sprite
	move.w	d0,aud0+ac_vol(a5)
	move.w	d0,aud1+ac_vol(a5)
	move.w	d0,aud2+ac_vol(a5)
	move.w	d0,aud3+ac_vol(a5)
	rts

; The system's own idea of PAL or NTSC can be wrong, so this watches one frame. It returns in the blank.
measure_frame:
	moveq	#0,d0
.follow	move.w	d0,a0
	bsr	loop_beam_line
	cmp.w	a0,d0
	bhs.s	.follow
	cmp.w	#255,a0
	blo.s	.follow
	addq.w	#1,a0
	move.w	a0,frame_lines
	moveq	#50,d0
	cmp.w	#MOST_NTSC_LINES,a0
	bhi.s	.done
	moveq	#60,d0
.done	move.w	d0,loop_hz
	rts

build_head:
	lea	head,a0
	move.l	#empty_sprite,d0
	moveq	#2*8-1,d1
.half	swap	d0
	move.w	d0,2(a0)
	addq.l	#4,a0
	dbf	d1,.half
	lea	blank_list,a0
	bra	loop_show

graphics_name:	dc.b	"graphics.library",0
trackdisk_name:	dc.b	"trackdisk.device",0
	even

	section	chip,data_c

; Every frame starts here. It empties all eight sprites, and jumps to the game's list through one of two slots. The CPU
; fills the slot that is not in use and then turns the points with one write, so the copper never meets half an address.
head:
	rept	2*8
	dc.w	sprpt+2*REPTN,0
	endr
head_first_slot:	dc.w	cop2lc,0,cop2lc+2,0
head_points:		dc.w	COPPER_NOOP,0
head_second_slot:	dc.w	cop2lc,0,cop2lc+2,0
			dc.w	copjmp2,0

; The window that the system leaves may open before a game's first list has set its own.
blank_list:	dc.w	bplcon0,BPLCON0_COLOR,color,0
		dc.w	diwstrt,$2c81,diwstop,$f4c1
		dc.l	COPPER_END
empty_sprite:	dc.l	0,0

	section	variables,bss

loop_frames:		ds.l	1	; the sum of what loop_wait has returned
loop_late_frames:	ds.l	1	; frames that had no pass of their own
loop_vector_base:	ds.l	1	; change the vectors of levels 1 to 6 as you like: loop_close puts them back
loop_hz:		ds.w	1	; 50 or 60, as measured from the beam

; With LOOP_INTERRUPT, loop_wait calls the routine at this address again and again until the next frame. The next pass
; starts when it returns, so do a line or two of work at a time. It may change d0, d1, a0 and a1.
loop_background:	ds.l	1

saved_gfx:	ds.l	1
saved_view:	ds.l	1
saved_vectors:	ds.l	SAVED_VECTORS
saved_dmacon:	ds.w	1
saved_intena:	ds.w	1
saved_intreq:	ds.w	1
saved_adkcon:	ds.w	1
drive_port:	ds.b	PORT_BYTES
drive_request:	ds.b	REQUEST_BYTES
clock_at_pass:	ds.l	1
frame_lines:	ds.w	1
blanks:		ds.w	1
has_waited:	ds.w	1

	section	code,code
