; Counts a frame of this animation, after moving to its next step if that is due.
@band@Step subroutine
        ldx @step@
        lda @step@ + 1
        cmp @times@,x
        bcc .count
        lda #0
        sta @step@ + 1
        inx
        cpx #@count@
        bcc .store
        tax
.store  stx @step@
.count  inc @step@ + 1
        rts
