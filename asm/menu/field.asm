\ ******************************************************************************
\ The field of cars: their pace, their qualifying times, and their order.
\ ******************************************************************************

\ ******************************************************************************
\       Name: SetPaces
\       Type: Subroutine
\   Category: Field
\    Summary: Give the session the paces of class A
\ ******************************************************************************

.SetPaces
{
 POINT_AT classPaces, CAR_COUNT
 LDY #CAR_COUNT - 1
.loop
 LDA (pointer),Y
 STA sessionPace,Y
 DEY
 BPL loop
 RTS
}

\ ******************************************************************************
\       Name: SetGrid
\       Type: Subroutine
\   Category: Field
\    Summary: Work out everyone's qualifying time in the chosen class, and sort
\             them
\ ------------------------------------------------------------------------------
\    Returns: cars      The grid
\             carKeyLo  With carKeyHi, each car's time
\      Notes: A rival takes the circuit's ideal lap divided by its pace, and
\             loses up to a 64th of the ideal lap by chance. One gridSeed always
\             gives one grid, so it need not be stored.
\ ******************************************************************************

.SetGrid
{
 LDA settingClass
 JSR SetPaces
 LDA gridSeed
 ORA #1                 \ The generator would stick at zero
 STA random
 LDA gridSeed+1
 STA random+1

 LDA #CAR_COUNT - 1
 STA slot
.nextRival
 JSR NextRandom
 JSR SetNumber
 LDY circuit
 LDA idealLapHi,Y
 ORA #1                 \ Never divide by zero
 JSR Divide             \ Up to a 256th of the lap...
 LDX slot
 LDY #0
 STY carKeyHi,X
 ASL A                  \ ...times four
 ROL carKeyHi,X
 ASL A
 ROL carKeyHi,X
 STA carKeyLo,X

 STY number             \ The ideal lap times 256, as pace is in 256ths
 LDY circuit
 LDA idealLapLo,Y
 STA number+1
 LDA idealLapHi,Y
 STA number+2
 LDA sessionPace,X
 JSR Divide
 LDX slot               \ Add that to what it lost by chance
 LDA number
 CLC
 ADC carKeyLo,X
 STA carKeyLo,X
 LDA number+1
 ADC carKeyHi,X
 STA carKeyHi,X
 DEC slot
 BNE nextRival          \ Car 0 is the player

 LDA qualifyingTime
 STA carKeyLo
 LDA qualifyingTime+1
 STA carKeyHi
                        \ Falls into SortCars
}

\ ******************************************************************************
\       Name: SortCars
\       Type: Subroutine
\   Category: Field
\    Summary: Put the cars in rising order of their keys. The player loses a
\             tie.
\ ******************************************************************************

.SortCars
{
 JSR ListCars
.pass                   \ A bubble sort, so ties keep ListCars' order
 LDA #0
 STA slot
 STA number             \ Counts the swaps
.compare
 LDX slot
 LDY cars,X
 LDA cars+1,X
 TAX
 LDA carKeyLo,X         \ Compare the later car, X, with the earlier, Y
 CMP carKeyLo,Y
 LDA carKeyHi,X
 SBC carKeyHi,Y
 BCS inOrder
 TXA                    \ Change them over
 LDX slot
 STA cars,X
 STY cars+1,X
 INC number
.inOrder                \ Go on until a pass has no swaps
 INC slot
 LDA slot
 CMP #CAR_COUNT - 1
 BNE compare
 LDA number
 BNE pass
 RTS
}

\ ******************************************************************************
\       Name: ListCars
\       Type: Subroutine
\   Category: Field
\    Summary: Put the rivals in cars, fastest first, and the player last
\ ******************************************************************************

.ListCars
{
 LDX #CAR_COUNT - 1
 LDA #0
.loop
 STA cars,X
 TXA                    \ Place X - 1 gets car X
 DEX
 BPL loop
 RTS
}

\ ******************************************************************************
\       Name: FindPlayer
\       Type: Subroutine
\   Category: Field
\    Summary: Find the player in cars
\ ------------------------------------------------------------------------------
\    Returns: A, X      The place, counted from 0
\ ******************************************************************************

.FindPlayer
{
 LDX #CAR_COUNT - 1
.loop
 LDA cars,X
 BEQ found
 DEX
 BNE loop
.found
 TXA
 RTS
}

\ ******************************************************************************
\       Name: NextRandom
\       Type: Subroutine
\   Category: Field
\    Summary: Step a 16-bit shift register by a byte
\ ------------------------------------------------------------------------------
\    Returns: X, A      Its low and high bytes
\ ******************************************************************************

.NextRandom
{
 TAPS = &2D
 LDX #8
 LDA random
.loop
 ASL A
 ROL random+1
 BCC shifted
 EOR #TAPS              \ With these it visits every value but zero
.shifted
 DEX
 BNE loop
 STA random
 TAX
 LDA random+1
 RTS
}
