; The loop with no game in it. Copy this over game.s to start your own.

	include	"loop.s"

main:	moveq	#0,d0			; no DMA but the copper's
	bsr	loop_open
	beq.s	.failed
.pass	bsr	loop_wait
	bsr	loop_read_input
	move.w	d0,d7
	bsr	update
	bsr	draw
	btst	#INPUT_QUIT,d7
	beq.s	.pass
	bsr	loop_close
	moveq	#0,d0
	rts
.failed	moveq	#20,d0
	rts

update:	btst	#INPUT_FIRE,d7
	beq.s	.done
	addq.w	#1,colour
	and.w	#$fff,colour
.done	rts

draw:	lea	copper,a0
	bra	loop_show

	section	chip,data_c

copper:	dc.w	bplcon0,BPLCON0_COLOR
	dc.w	color
colour:	dc.w	$248
	dc.l	COPPER_END
