; An Atari 2600 title screen for @tv@, made by `rastertime title`.
@contents@
;
; ROM: @rom_bytes@ bytes, and @least_padding@ to @most_padding@ of padding, depending on its address.
; RAM: @ram_bytes@ bytes, and @stack_bytes@ of stack. The game may reuse them all once it has left the title.
;
; Assembled alone, this is a whole 4K cartridge:  dasm FILE -f3 -otitle.bin
; In a game, after vcs.h and at any address:
;
;   TITLE_RAM = $E0             ; where its variables go
;           include "FILE"
;   Attract jsr TitleFrame      ; one whole frame of @frame_lines@ lines, beginning with VSYNC
;           bmi Attract         ; until the player chooses: then A is the entry, from 0
;
; TitleFrame returns in the frame's last line. Call it again within 50 cycles, or within 60
; reach the WSYNC that begins your own VSYNC. Its RAM must start as zeros: TitleClear does that.
; Define TITLE_HOOK as a routine of up to 1,900 cycles, such as music, to have it called each frame.

        ifconst TITLE_RAM
TitleRam = TITLE_RAM
        else
TitleRam = $80
        endif

@variables@
@constants@
        if TitleRam < $80 || TitleRam + TITLE_RAM_BYTES > $100 - @stack_bytes@
          echo "TITLE_RAM must leave room for @ram_bytes@ bytes, and @stack_bytes@ of stack, in $80-$FF"
          err
        endif

; ---- The cartridge around the title, if no game includes it --------------------------------

        ifnconst TITLE_RAM
        ifconst .
          echo "define TITLE_RAM, the address of the title's variables, before including it"
          err
        endif
        processor 6502
VSYNC   = $00
VBLANK  = $01
WSYNC   = $02
NUSIZ0  = $04
NUSIZ1  = $05
COLUP0  = $06
COLUP1  = $07
COLUBK  = $09
REFP0   = $0B
REFP1   = $0C
PF0     = $0D
RESP0   = $10
RESP1   = $11
AUDC0   = $15
AUDF0   = $17
AUDV0   = $19
GRP0    = $1B
GRP1    = $1C
ENAM0   = $1D
HMP0    = $20
HMP1    = $21
VDELP0  = $25
VDELP1  = $26
HMOVE   = $2A
HMCLR   = $2B
INPT4   = $0C
SWCHA   = $280
SWCHB   = $282
INTIM   = $284
TIM64T  = $296
TitleLastChoice = TitleRam + TITLE_RAM_BYTES    ; 1 for the first entry, and so on

        org $F000
TitleBoot subroutine
        cld
        ldx #0
        txa
.wipe   dex
        txs
        pha                     ; the stack page mirrors RAM and the TIA
        bne .wipe
.frame  jsr TitleFrame
        bmi .frame
        tax
        inx
        stx TitleLastChoice
        bne .frame
        endif

; ---- Packing -------------------------------------------------------------------------------
; An indexed read or a branch that crosses a page takes a cycle more, which tears the picture.
; So dasm goes through the blocks below once for each page, and places those that still fit.
; If you make a block longer, change its size. Define TITLE_UNPACKED to see what goes wrong.

; TITLE_BLOCK name, bytes: sets TITLE_HERE if the block is to go here.
        mac TITLE_BLOCK
        if TITLE_ROUND == 0
{1}Placed set 0
        endif
        ifconst TITLE_UNPACKED
TITLE_HERE set !{1}Placed
        else
TITLE_HERE set !{1}Placed && . + {2} <= TITLE_PAGE_END
        endif
        if TITLE_HERE
{1}Placed set 1
TITLE_LEFT set TITLE_LEFT - 1
        endif
        endm

; TITLE_ONE_PAGE name: stops the build if the block that ends here crosses a page.
        mac TITLE_ONE_PAGE
        ifnconst TITLE_UNPACKED
          if [{1} ^ [. - 1]] & $FF00
            echo "the block at", {1}, "crosses a page: correct its size after TITLE_BLOCK"
            err
          endif
        endif
        endm

TitleBegin
TITLE_LEFT set @block_count@
TITLE_ROUND set 0
        repeat @rounds@
        if TITLE_LEFT
TITLE_PAGE_END set [. | $FF] + 1

@blocks@
        if TITLE_LEFT
          align 256
        endif
TITLE_ROUND set TITLE_ROUND + 1
        endif
        repend

        if TITLE_LEFT
          echo "a block of the title found no place: none may be over 256 bytes"
          err
        endif
TITLE_ROM_BYTES = . - TitleBegin

        ifnconst TITLE_RAM
        org $FFFC
        .word TitleBoot, TitleBoot
        endif
