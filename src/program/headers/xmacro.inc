; The timer macros of the 8bitworkshop IDE, for projects that include "xmacro.h" and carry none.

; TIMER_SETUP lines
; Waits for a new line, then sets the timer so that TIMER_WAIT ends that many lines, 3 or more, from here. Changes A.
        mac TIMER_SETUP
.span   set {1}
; Of 76 cycles a line, the two macros use 13. With under 12 left over, a pass of the wait could slip into the next line.
.ticks  set [.span * 76 - 13 - 12] / 64
        lda #.ticks
        sta WSYNC
        sta TIM64T
        endm

; TIMER_WAIT
; Waits for the timer, and for the end of that line. Leaves A = 0.
        mac TIMER_WAIT
.poll   lda INTIM
        bne .poll
        sta WSYNC
        endm
