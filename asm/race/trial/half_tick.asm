\ ******************************************************************************
\ Fifty pictures a second from physics that run at 25.
\
\ The car moves once a tick, just as in a race, so lap times do not depend on
\ the frame rate. In the field between two ticks the camera is carried on by
\ half of its last movement, for that picture only.
\ ******************************************************************************

\ ******************************************************************************
\       Name: cameraWords
\       Type: Table
\   Category: Half tick
\    Summary: The zero-page addresses of all that says where the camera is, and
\             then their values as NoteCamera last saw them
\ ******************************************************************************

.cameraWords
 EQUB cameraY, cameraX, cameraZ, heading
CAMERA_WORDS = P% - cameraWords
.notedLo
 SKIP CAMERA_WORDS
.notedHi
 SKIP CAMERA_WORDS

\ ******************************************************************************
\       Name: NoteCamera
\       Type: Subroutine
\   Category: Half tick
\    Summary: Remember where the camera is, before a tick moves it
\ ------------------------------------------------------------------------------
\       Cost: About 110 cycles
\ ******************************************************************************

.NoteCamera
{
 LDY #CAMERA_WORDS - 1
.word
 LDX cameraWords,Y
 LDA 0,X
 STA notedLo,Y
 LDA 1,X
 STA notedHi,Y
 DEY
 BPL word
 RTS
}

\ ******************************************************************************
\       Name: AimBetweenTicks
\       Type: Subroutine
\   Category: Half tick
\    Summary: As FrameView, but if a field has passed since the last tick, first
\             carry the camera half a tick on. ReturnCamera must follow
\ ------------------------------------------------------------------------------
\       Cost: About 290 cycles more than FrameView, in every other picture
\ ******************************************************************************

.AimBetweenTicks
{
 LDA fieldsOwed         \ 0 or 1, as the ticks have been played
 BEQ frame
 LDY #CAMERA_WORDS - 1
.word
 LDX cameraWords,Y
 SEC
 LDA 0,X
 SBC notedLo,Y
 STA value
 LDA 1,X
 SBC notedHi,Y
 CMP #&80               \ A signed halving
 ROR A
 STA value + 1
 ROR value
 CLC
 LDA 0,X                \ Note the true place, for ReturnCamera
 STA notedLo,Y
 ADC value
 STA 0,X
 LDA 1,X
 STA notedHi,Y
 ADC value + 1
 STA 1,X
 DEY
 BPL word
.frame
 JMP FrameView
}

\ ******************************************************************************
\       Name: ReturnCamera
\       Type: Subroutine
\   Category: Half tick
\    Summary: Put the camera back where the car is, if AimBetweenTicks moved it
\ ******************************************************************************

.ReturnCamera
{
 LDA fieldsOwed
 BEQ done
 LDY #CAMERA_WORDS - 1
.word
 LDX cameraWords,Y
 LDA notedLo,Y
 STA 0,X
 LDA notedHi,Y
 STA 1,X
 DEY
 BPL word
.done
 RTS
}
