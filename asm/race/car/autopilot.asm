\ ******************************************************************************
\ The autopilot, which works the same wheel and pedals as a person, and takes
\ the rivals' advice on speed and traffic. A session needs this or
\ car/controls.asm but never both, so this waits among the start-up code.
\ ******************************************************************************

WIDE_LOCK      = 126    \ Steering this hard, it is running wide
WIDE_BRAKE     = 160
CRAWL_MPH      = 30
LOOSE_SLIDE    = 6

\ ******************************************************************************
\       Name: SetUpAutopilot
\       Type: Subroutine
\   Category: Start-up
\    Summary: In a demo, copy Autopilot over ReadControls
\ ******************************************************************************

.SetUpAutopilot
{
 LDA sessionMode
 CMP #MODE_DEMO
 BNE done
 LDX #autopilotEnd - Autopilot - 1
.copy
 LDA Autopilot,X
 STA ReadControls,X
 DEX
 BPL copy
.done
 RTS
}

\ ******************************************************************************
\       Name: Autopilot
\       Type: Subroutine
\   Category: Controls
\    Summary: Set steering, throttle and brake, or end the demo if a key is down
\ ------------------------------------------------------------------------------
\ It runs at ReadControls, so it must not jump within itself but by a branch.
\ ------------------------------------------------------------------------------
\       Cost: About 2,700 cycles, in odd ticks only
\ ******************************************************************************

.Autopilot
{
 LDA SYSTEM_VIA + VIA_IFR \ The keyboard's own scan notices any key
 AND #VIA_IRQ_KEY
 BEQ watched
 LDA #OUTCOME_INTERRUPTED
 JMP EndRace

.watched
 LDA ticks              \ It acts just after each sighting
 LSR A
 BCC act
 RTS
.act
 LDY playerIndex
 LDA autopilotPace
 JSR GuideCar

 LDX #0                 \ Work one pedal, as hard as the speed is out
 STX throttle
 STX brake
 LDA wishSpeed
 SEC
 SBC mph
 BCS pedal              \ X is 0 for the throttle, and 1 for the brake
 EOR #&FF
 INX
.pedal
 CMP #4                 \ Four mph out is a pedal to the floor
 BCC scale
 LDA #255
.scale
 ROR A                  \ Times 64. With the carry set, 255 stays as it is
 ROR A
 ROR A
 STA throttle,X
 LDA axleSlide + 3      \ If the tail is stepping out, lift. The slide is in
 BPL slide              \ units of 2 mph
 EOR #&FF
.slide
 CMP #LOOSE_SLIDE
 BCC gripping
 LDA #0
 STA throttle
.gripping
 LDA steering           \ If it is running wide, lift and brake
 BPL lock
 EOR #&FF
.lock
 CMP #WIDE_LOCK
 BCC steer
 LDY mph
 CPY #CRAWL_MPH
 BCC steer
 LDA #0
 STA throttle
 LDA brake
 ORA #WIDE_BRAKE
 STA brake
.steer
 JMP SteerToLine
}
.autopilotEnd

ASSERT autopilotEnd - Autopilot <= 128
ASSERT autopilotEnd - Autopilot <= ReadDrivingKeys - ReadControls
