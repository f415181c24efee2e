; Starts a C program that has its own _start, which may lie anywhere in it.

	xref	_start

	section	start,code
	jmp	_start
