\ ******************************************************************************
\ Crashing, and being put back on the road.
\ ******************************************************************************

CRASH_TICKS = 35

\ ******************************************************************************
\       Name: Crash
\       Type: Subroutine
\   Category: Driving model
\    Summary: Stop the car, to be put back on the road in a moment
\ ------------------------------------------------------------------------------
\  Preserves: X
\ ******************************************************************************

.Crash
{
 LDA crashTimer         \ Not if it has crashed already, or is on the grid
 ORA countdown
 BNE done
 LDY #CRASH_TICKS
 STY crashTimer
 LDY mph                \ Only a moving car makes a noise
 BEQ StopCar
 LDY #12
 STY bumpTimer
.*StopCar               \ The star makes the label global
 LDA #0
 STA mph
 STA revs
 STA skidding
 LDY #5                 \ The forward speed and both slides
 ASSERT axleSlide = forwardSpeed + 2
.clear
 STA forwardSpeed,Y
 DEY
 BPL clear
.done
 RTS
}

\ ******************************************************************************
\       Name: Recover
\       Type: Subroutine
\   Category: Driving model
\    Summary: Put the car at the side of the road, facing the right way.
\             PlacePlayer puts it on the racing line in A
\ ******************************************************************************

.Recover
 LDA trackMargin
 BIT carRacingLine
 BPL PlacePlayer
 EOR #&FF               \ The left side is the nearer
.PlacePlayer
 STA carRacingLine      \ The place is on that line, where the car has got to
 STA aimLine
 STA placeLine
 LDA carProgress
 STA placeProgress
 LDX playerSlot
 STX placeSlot
 LDA ringHeading,X      \ Face along the road, in first gear
 STA heading + 1
 LDA #0
 STA heading
 STA steering
 LDA #1
 STA gear
 JSR PlaceOnTrack       \ Move the camera there
 LDA pointXLo,X
 STA cameraX
 LDA pointXHi,X
 STA cameraX + 1
 LDA pointZLo,X
 STA cameraZ
 LDA pointZHi,X
 STA cameraZ + 1
IF HAS_FIFTY
 JSR NoteCamera         \ A jump is no movement to carry on
ENDIF
 JMP StopCar
