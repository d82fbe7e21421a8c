\ ******************************************************************************
\       Name: AddCars
\       Type: Subroutine
\   Category: Scene
\    Summary: Add the ghost, if it is in view. It is always a shape, which
\             saves the room that pictures of cars would take
\ ******************************************************************************

.AddCars
{
 LDA lapsBegun          \ The ghost sets off when the player does
 AND sessionGhost
 BEQ done
 JSR PlaceGhost
 LDA #GHOST
 JSR RangeCar
 BCS done
 JSR AddMarks           \ Whatever is nearer goes in the list first
 JSR ViewCar
 BCS done
 JMP AddCarShape
.done
 RTS
}
