; Turns the bytes at TitleState into the letters at TitleLetters, each 0 to 15.
; Each byte is scrambled with those before it, and a CRC of the scrambled bytes follows them.
; So one wrong letter, or two neighbours swapped, never makes another password.
TitleEncode subroutine
        lda #TITLE_KEY
        ldx #0
.next   sta TitleSpare          ; the CRC so far
        eor TitleState,x
        jsr TitleMix
        jsr .spell
        eor TitleSpare
        jsr TitleMix
        inx
        cpx #TITLE_STATE_BYTES
        bcc .next
.spell  pha                     ; A becomes letters 2X and 2X+1
        txa
        asl
        tay
        pla
        pha
        lsr
        lsr
        lsr
        lsr
        sta TitleLetters,y
        pla
        pha
        and #$0F
        sta TitleLetters + 1,y
        pla
        rts
%%
; The reverse. Sets the carry if the password is right; if not, TitleState is left as it was.
TitleDecode subroutine
        lda #TITLE_KEY
        ldx #0
.next   sta TitleSpare          ; the CRC so far
        txa
        asl
        tay
        lda TitleLetters,y
        asl
        asl
        asl
        asl
        ora TitleLetters + 1,y
        cpx #TITLE_STATE_BYTES
        beq .check
        sta TitleRow
        ldy #8
.unmix  lsr
        bcc .step
        eor #$80 | [TITLE_POLYNOMIAL >> 1]
.step   dey
        bne .unmix
        eor TitleSpare
        sta TitleCells,x        ; free until the next text is drawn
        lda TitleRow
        eor TitleSpare
        jsr TitleMix
        inx
        bne .next
.check  cmp TitleSpare
        bne .wrong
.keep   lda TitleCells - 1,x
        sta TitleState - 1,x
        dex
        bne .keep
        rts
.wrong  clc
        rts
%%
; Eight steps of the CRC's shift register, on A. Changes Y.
TitleMix subroutine
        ldy #8
.shift  asl
        bcc .step
        eor #TITLE_POLYNOMIAL
.step   dey
        bne .shift
        rts
%%
; Acts on the controls in Y: up and down change a letter, left and right move, the button submits.
TitleEdit subroutine
        lda #TITLE_TYPING
        sta TitleMode
        ldx TitleCursor
        tya
        lsr
        bcs .submit
        lsr
        bcs .leave
        tya
        asl
        bcs .right
        asl
        bcs .left
        asl
        lda #1
        bcc .turn
        lda #14                 ; with the carry, 15 forward is one back
.turn   adc TitleLetters,x
        and #$0F
        sta TitleLetters,x
        jmp TitleClick
.right  inx
        cpx #TITLE_LETTERS
        bcc .move
        ldx #0
        beq .move
.left   dex
        bmi .leave
.move   stx TitleCursor
        jmp TitleClick
.leave  lda #0
        sta TitleMode
        jmp TitleClick
.submit inc TitleMode           ; TITLE_WRONG
        jsr TitleDecode
        lda #24
        ldy #7
        ldx #15
        bcc .sound
        inc TitleMode           ; TITLE_RIGHT
        lda #TITLE_PASSWORD_ENTRY + 1
        sta TitlePending
        lda #11
        ldy #12
        ldx #30
.sound  jmp TitleTone
%%
; Opens the password screen. The letters stay, so a player who has just lost need not type them.
TitleOpenPassword subroutine
        lda #0
        sta TitleCursor
        lda #TITLE_TYPING
        sta TitleMode
        jmp TitleClick
%%
TitlePasswordScreen subroutine
        ldx #TITLE_ABOVE_PASSWORD
        jsr TitleSkip
        lda #<TitleWordPassword
        ldy #>TitleWordPassword
        ldx #TITLE_DIM
        jsr TitleDrawWord
        sta WSYNC
        ldx #TITLE_BRIGHT
        lda TitleMode
        cmp #TITLE_WRONG
        bne .colour
        ldx #TITLE_RED
.colour stx COLUP0
        stx COLUP1
        lda #0
        sta TitleIndex
.row    jsr TitleDrawLetters
        jsr TitleDrawCursor
        lda TitleIndex
        cmp #TITLE_LETTERS
        bcc .row
        sta WSYNC
        ldx #TITLE_BELOW_PASSWORD + 11
        lda TitleMode
        cmp #TITLE_WRONG
        bcc .rest
        beq .wrong
        lda #<TitleWordRight
        ldy #>TitleWordRight
        ldx #TITLE_GREEN
        bcs .say
.wrong  lda #<TitleWordWrong
        ldy #>TitleWordWrong
        ldx #TITLE_RED
.say    jsr TitleDrawWord
        ldx #TITLE_BELOW_PASSWORD
.rest   jmp TitleSkip
%%
; For the game's own kernel: draws TitleLetters in colour A, after TitleEncode has made them.
; Call it by cycle 30; it returns at cycle 23, TITLE_PASSWORD_LINES later. Moves every object.
TitleDrawPassword subroutine
        sta COLUP0
        sta COLUP1
        jsr TitleTakePlayers
        sta TitleIndex
.row    jsr TitleDrawLetters
        lda TitleIndex
        cmp #TITLE_LETTERS
        bcc .row
        jmp TitleFreePlayers
%%
; Draws six letters from TitleIndex, and moves that past them. Takes 16 lines.
TitleDrawLetters subroutine
        ldx #0
.cell   sta WSYNC
        lda #TITLE_BLANK_GLYPH
        ldy TitleIndex
        cpy #TITLE_LETTERS
        bcs .point
        lda TitleLetters,y
        and #$0F
.point  asl
        asl
        asl
        adc #<TitleGlyphs
        sta TitleCells,x
        lda #>TitleGlyphs
        sta TitleCells + 1,x
        inc TitleIndex
        inx
        inx
        cpx #12
        bcc .cell
        jmp TitleDrawCells
%%
; Draws the arrow, if the cursor is in the row just drawn. Takes 11 lines.
TitleDrawCursor subroutine
        sta WSYNC
        lda #<[TitleGlyphs + 8 * TITLE_BLANK_GLYPH]
        sta TitleCells
        sta TitleCells + 2
        sta TitleCells + 4
        sta TitleCells + 6
        sta TitleCells + 8
        sta TitleCells + 10
        lda TitleCursor
        sec
        sbc TitleIndex
        cmp #-6
        bcc .draw
        adc #5                  ; and the carry
        asl
        tax
        lda #<[TitleGlyphs + 8 * TITLE_ARROW_GLYPH]
        sta TitleCells,x
.draw   jmp TitleDrawCells
