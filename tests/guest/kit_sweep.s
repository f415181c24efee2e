; The assembly kit's loop around kit_work.s.
	include	"loop.s"
	xref	work,background_job,highest_line

main:	moveq	#0,d0
	bsr	loop_open
	move.l	#background_job,loop_background
.pass	bsr	loop_wait
	jsr	work
	bsr	loop_beam_line
	cmp.l	highest_line,d0
	bls.s	.input
	move.l	d0,highest_line
.input	bsr	loop_read_input
	move.l	d0,last_input
	btst	#INPUT_QUIT,d0
	beq.s	.pass
	bsr	loop_close
	moveq	#0,d0
	rts

	section	variables,bss
last_input:
	ds.l	1
