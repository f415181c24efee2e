; The customary Atari 2600 macros, for projects that include "macro.h" and carry none.
; Define NO_ILLEGAL_OPCODES to keep them to the documented instructions.

VERSION_MACRO = 109             ; sources test this to see which macros they may use

; SLEEP cycles
; Spends two cycles or more. An odd count changes the flags if NO_ILLEGAL_OPCODES is defined.
        mac SLEEP
.wanted set {1}
        if .wanted < 2
          echo "SLEEP needs 2 cycles or more: no instruction is shorter"
          err
        endif
        if .wanted % 2
          ifconst NO_ILLEGAL_OPCODES
            bit VSYNC
          else
            nop $00
          endif
        endif
        repeat .wanted / 2 - .wanted % 2
          nop
        repend
        endm

; VERTICAL_SYNC
; Three whole lines of sync, from the start of the next. Leaves A = 0.
        mac VERTICAL_SYNC
        lda #$0E                ; bit 1 stays set through two shifts
.line   sta WSYNC
        sta VSYNC
        lsr
        bne .line
        endm

; CLEAN_START
; Zeroes RAM, the TIA, A, X and Y. Leaves SP = $FF, with decimal mode off.
        mac CLEAN_START
        sei
        cld
        ifconst NO_ILLEGAL_OPCODES
          ldx #0
          txa
        else
          lxa #0
        endif
        tay
.wipe   dex                     ; the stack page mirrors page zero, so pushes reach all of it
        txs
        pha
        bne .wipe
        endm

; SET_POINTER pointer, address
; Stores the address, low byte first, in 10 cycles. Changes A.
        mac SET_POINTER
.target set {2}
        lda #<.target
        sta [{1}]
        lda #>.target
        sta [{1}]+1
        endm

; BOUNDARY step
; Pads with zeros up to a multiple of the step within the page, or else to the page's end.
; A step of 0 means a whole page.
        mac BOUNDARY
.step   set {1}
        if .step == 0
.step   set 256
        endif
.used   set . & $FF
.gap    set [.step - .used % .step] % .step
        if .used + .gap > 256
.gap    set 256 - .used
        endif
        ds .gap, 0
        endm

; Sources may print this. Each use of a macro has local names of its own, so nothing adds to it.
.FREE_BYTES set 0
