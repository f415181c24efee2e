; Gem Run: collect the gems and keep away from the ghost.

        processor 6502
        include "vcs.h"

TITLE_KEY    = $5B              ; any of 1-255: each gives other passwords

GEMS_A_LEVEL = 3
MOST_LIVES   = 4
LEVELS       = 100
SPRITE_ROWS  = 8
FIELD_ROWS   = 76               ; of two lines each
RIGHTMOST    = 149              ; further right, Place would overrun its line

        seg.u variables
        org $80
Level     ds 1                  ; from 0
Lives     ds 1
GemsLeft  ds 1
HeroX     ds 1                  ; these three in the order of RESP0, RESP1 and RESM0
GhostX    ds 1
GemX      ds 1
HeroY     ds 1                  ; the bottom row, counted up from the bottom of the field
GhostY    ds 1
GemY      ds 1
GhostPace ds 1                  ; the ghost takes a step when this overflows
Random    ds 1
Chime     ds 1                  ; frames of sound to go
TITLE_RAM                       ; the title has the rest, and the game shows its passwords from there

        seg code
        org $F000
        include "title.asm"

; The game's frame is as long as the title's, so the television never loses its hold.
        if TITLE_FRAME_LINES == 312
BLANK_LINES  = 62
HERO_COLOUR  = $2E
GHOST_COLOUR = $6C
        else
BLANK_LINES  = 37
HERO_COLOUR  = $1E
GHOST_COLOUR = $5C
        endif
PICTURE_LINES  = TITLE_PASSWORD_LINES + 2 * FIELD_ROWS + 16
OVERSCAN_LINES = TITLE_FRAME_LINES - 4 - BLANK_LINES - PICTURE_LINES

; TIMER lines: sets the timer early in a line, so that WaitForTimer returns that many lines later.
        mac TIMER
        lda #[[{1}] * 76 + 34] / 64
        sta TIM64T
        sta TIM64T              ; a write on the cycle that the timer wraps does not take
        endm

Boot subroutine
        cld
        ldx #0
        txa
.wipe   dex
        txs
        pha                     ; the stack page mirrors RAM and the TIA
        bne .wipe

Attract subroutine
        inc Random              ; the time that the player takes decides where the gems fall
        jsr TitleFrame
        bmi Attract
        pha
        jsr Sync
        pla
        cmp #TITLE_PASSWORD_ENTRY
        beq Resume
NewGame lda #0
        ldx #MOST_LIVES - 1
        bne Begin

; A lucky guess can pass the checksum, with a state that the game never saves.
Resume subroutine
        ldx TitleState + 1
        beq NewGame
        cpx #MOST_LIVES + 1
        bcs NewGame
        lda TitleState
        cmp #LEVELS
        bcs NewGame
Begin   sta Level
        stx Lives
        jsr StartLevel

Play subroutine
        jsr Draw
        jsr Sound
        jsr WaitForTimer
        lda SWCHB
        lsr                     ; RESET
        bcc .leave
        lda Lives
        ora Chime
        beq .leave
        jsr Sync
        jsr Collide
        jsr MoveHero
        jsr MoveGhost
        jmp Play
.leave  lda #0
        sta AUDV1
        sta Chime
        jmp Attract

Sync subroutine
        lda #%1110              ; bit 1 stays set for three whole lines
.line   sta WSYNC
        sta VSYNC
        lsr
        bne .line
        TIMER BLANK_LINES
        rts

WaitForTimer subroutine
        lda INTIM
        bne WaitForTimer
        sta WSYNC
        rts

StartLevel subroutine
        lda Level
        sta TitleState
        lda Lives
        sta TitleState + 1
        jsr TitleEncode
        lda #GEMS_A_LEVEL
        sta GemsLeft
        jsr DropGem
Respawn lda #76
        sta HeroX
        lda #4
        sta HeroY
        sta GhostX
        lda #FIELD_ROWS - SPRITE_ROWS - 2
        sta GhostY
        rts

DropGem subroutine
        jsr NextRandom
        and #127
        clc
        adc #16
        sta GemX
        jsr NextRandom
        and #63
        clc
        adc #4
        sta GemY
        rts

NextRandom subroutine
        lda Random              ; times 5, plus 59, goes through all 256 values
        asl
        asl
        clc
        adc Random
        clc
        adc #59
        sta Random
        rts

MoveHero subroutine
        ldx HeroX
        ldy HeroY
        lda SWCHA               ; right, left, down and up, from bit 7; 0 is pushed
        asl
        bcs .left
        cpx #RIGHTMOST
        bcs .left
        inx
.left   asl
        bcs .down
        cpx #3
        bcc .down
        dex
.down   asl
        bcs .up
        cpy #2
        bcc .up
        dey
.up     asl
        bcs .store
        cpy #FIELD_ROWS - SPRITE_ROWS - 1
        bcs .store
        iny
.store  stx HeroX
        sty HeroY
        rts

MoveGhost subroutine
        lda Level
        cmp #12
        bcc .pace
        lda #12
.pace   asl
        asl
        asl
        asl
        adc #40
        adc GhostPace
        sta GhostPace
        bcc .return
        ldx #HeroY - HeroX
        jsr .chase
        ldx #0
.chase  lda GhostX,x
        cmp HeroX,x
        beq .return
        bcs .less
        inc GhostX,x
        rts
.less   dec GhostX,x
.return rts

Collide subroutine
        lda Lives
        beq .return
        bit CXPPMM              ; bit 7: the hero and the ghost
        bmi .caught
        bit CXM0P               ; bit 6: the hero and the gem
        bvc .return
        lda #12
        jsr .chime
        dec GemsLeft
        beq .won
        jmp DropGem
.won    lda Level
        cmp #LEVELS - 1
        bcs .next
        inc Level
        lda Lives
        cmp #MOST_LIVES
        bcs .next
        inc Lives
.next   jmp StartLevel
.caught dec Lives
        jsr Respawn
        lda #7
.chime  sta AUDC1
        lda #24
        sta Chime
.return rts

Sound subroutine
        lda Chime
        beq .quiet
        dec Chime
        lda Chime
        sta AUDF1
        lsr
.quiet  sta AUDV1
        rts

Draw subroutine
        jsr WaitForTimer
        sta VBLANK
        sta CXCLR
        lda #TITLE_BRIGHT
        jsr TitleDrawPassword
        jsr Place
        lda #HERO_COLOUR
        sta COLUP0
        lda #GHOST_COLOUR
        sta COLUP1
        lda #$20                ; the gem is four pixels wide
        sta NUSIZ0
        lda Level               ; each level has its own hue
        asl
        asl
        asl
        asl
        eor #$90
        sta WSYNC
        sta COLUBK
        jsr Field
        lda #TITLE_BACKGROUND
        sta WSYNC
        sta COLUBK
        sta COLUP1
        lda #%10                ; the right half takes COLUP1, which hides it
        sta CTRLPF
        ldx Lives
        lda Bars,x
        ldx #4
        sta WSYNC
        sta WSYNC
        sta PF1
        jsr TitleSkip
        stx PF1
        lda #2
        sta WSYNC
        sta VBLANK
        TIMER OVERSCAN_LINES
        rts

; A branch or a table that crosses a page costs a cycle, which these cannot spare.
        align 256

; Moves the hero, the ghost and the gem to their pixels. Takes seven lines, wherever they are.
Place subroutine
        ldx #2
.object lda HeroX,x
        sec
        sta WSYNC
.divide sbc #15                 ; a pass takes as long as 15 pixels
        bcs .divide
        eor #7
        asl
        asl
        asl
        asl
        sta.wx HMP0,x           ; the remainder
        sta RESP0,x
        sta WSYNC
        dex
        bpl .object
        sta WSYNC
        sta HMOVE
        rts

; Works out a row in one line, and shows it for the next two.
Field subroutine
        lda #FIELD_ROWS - 1
        sta TitleRow            ; free, while the title is not drawing
.row    lda TitleRow
        sec
        sbc HeroY
        cmp #SPRITE_ROWS
        bcc .hero
        lda #SPRITE_ROWS
.hero   tay
        lda Hero,y
        sta TitleSpare
        sta WSYNC
        lda TitleRow
        sec
        sbc GhostY
        cmp #SPRITE_ROWS
        bcc .ghost
        lda #SPRITE_ROWS
.ghost  tay
        ldx #0
        lda TitleRow
        sec
        sbc GemY
        cmp #3
        bcs .show
        ldx #2
.show   lda Ghost,y
        ldy TitleSpare
        sta WSYNC
        sty GRP0
        sta GRP1
        stx ENAM0
        dec TitleRow
        bpl .row
        rts

; From the bottom row, and then a blank one.
Hero    .byte %01100110, %00100100, %00111100, %10111101, %01111110, %00011000, %00111100, %00111100, 0
Ghost   .byte %10100101, %11111111, %11111111, %11111111, %11011011, %10011001, %01111110, %00111100, 0
Bars    .byte %00000000, %10000000, %10100000, %10101000, %10101010

        org $FFFC
        .word Boot, Boot
