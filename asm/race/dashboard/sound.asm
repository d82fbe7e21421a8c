\ ******************************************************************************
\ Engine, tyres and contact, written straight to the sound chip.
\
\ The engine is the noise channel's buzz, whose pitch follows the silent third
\ tone, with a harmonic on the first tone. The second tone is the tyres. Contact
\ and grass borrow the noise channel.
\ ******************************************************************************

SOUND_LATCH  = &80
SOUND_VOLUME = &90
SILENT       = 15

TONE_HARMONIC = &00     \ Channel numbers, as the chip wants them
TONE_TYRES    = &20
TONE_ENGINE   = &40
NOISE         = &60

NOISE_BUZZ  = SOUND_LATCH + NOISE + 3
NOISE_CRASH = SOUND_LATCH + NOISE + 6

IDLE_PERIOD = 176       \ 47 Hz

IF HAS_SOUND

\ ******************************************************************************
\       Name: UpdateSound
\       Type: Subroutine
\   Category: Sound
\    Summary: Make the sound follow the car
\ ------------------------------------------------------------------------------
\       Cost: About 550 cycles
\ ******************************************************************************

.UpdateSound
{
 LDA sessionMute
 ORA paused
 BMI SilenceSound

 LDA revs               \ The period is IDLE_PERIOD less half the revs
 LSR A
 EOR #&FF
 SEC
 ADC #IDLE_PERIOD
.lastPeriod
 CMP #0                 \ Rewritten here
 BEQ tuned
 STA lastPeriod + 1
 LDY #0
 LDX #SOUND_LATCH + TONE_ENGINE
 JSR SetPeriod
 LDA lastPeriod + 1
 LDY #5                 \ The buzz is a fifteenth of its tone, so five times the
 JSR Multiply           \ period is its third harmonic
 TAY
 LDA product
 LDX #SOUND_LATCH + TONE_HARMONIC
 JSR SetPeriod

.tuned                  \ The tyres are quiet unless they skid or are on grass
 LDA #SOUND_VOLUME + TONE_TYRES + SILENT
 LDY mph
 CPY #10
 BCC tyres
 BIT onGrass
 BMI grass
 LDY skidding
 BEQ tyres
 LDA frameCount         \ A squeal wavers
 AND #3
 ORA #88
 LDY #0
 BEQ scrub              \ Always
.grass
 LDA frameCount         \ And grass thumps: its low two bits go to the top
 ROR A
 ROR A
 ROR A
 AND #&C0
 LDY #3
.scrub
 LDX #SOUND_LATCH + TONE_TYRES
 JSR SetPeriod
 LDA #SOUND_VOLUME + TONE_TYRES + 5
.tyres
 LDX #0                 \ From here X counts through soundState
 JSR ChangeSound

 LDA #NOISE_BUZZ        \ Contact takes the engine's channel
 LDY bumpTimer
 BEQ noise
 LDA #NOISE_CRASH
.noise
 JSR ChangeSound
 LDA throttle           \ Louder under power
 CMP #64
 LDA #SOUND_VOLUME + NOISE + 3
 BCC volume
 LDA #SOUND_VOLUME + NOISE
.volume
 PHA
 JSR ChangeSound
 PLA
 CLC
 ADC #&100 + TONE_HARMONIC - NOISE + 7 \ The harmonic is seven steps quieter
 JMP ChangeSound        \ than the buzz
}

ENDIF

\ ******************************************************************************
\       Name: SilenceSound
\       Type: Subroutine
\   Category: Sound
\    Summary: Turn every channel off
\ ******************************************************************************

.SilenceSound
{
 LDA #SOUND_VOLUME + SILENT
.channel
 JSR WriteSound
 CLC
 ADC #&20               \ The next channel, until the fourth overflows
 BCC channel
 STA soundState         \ No command, so that the next is sent
 STA soundState + 2
 STA soundState + 3
 RTS
}

IF HAS_SOUND

\ ******************************************************************************
\       Name: SetPeriod
\       Type: Subroutine
\   Category: Sound
\    Summary: Set a tone's pitch
\ ------------------------------------------------------------------------------
\ The chip takes the low four bits with the channel, and then the other six.
\ ------------------------------------------------------------------------------
\  Arguments: A, Y      The low and high bytes of the period
\             X         The channel, plus SOUND_LATCH
\ ******************************************************************************

.SetPeriod
 STA temp
 STY temp + 1
 AND #&0F
 STX count
 ORA count
 JSR WriteSound
 LDA temp               \ A period has ten bits, so two shifts empty the top
FOR shift, 1, 2
 LSR temp + 1
 ROR A
NEXT
 LSR A
 LSR A
 JMP WriteSound

\ ******************************************************************************
\       Name: ChangeSound
\       Type: Subroutine
\   Category: Sound
\    Summary: Send a command unless it repeats the last of its kind, which would
\             restart the noise
\ ------------------------------------------------------------------------------
\  Arguments: A         The command
\             X         Its index in soundState
\    Returns: X         The next index
\ ******************************************************************************

.ChangeSound
 INX
 CMP soundState - 1,X
 BEQ written
 STA soundState - 1,X   \ Then fall through into WriteSound

ENDIF

\ ******************************************************************************
\       Name: WriteSound
\       Type: Subroutine
\   Category: Sound
\    Summary: Send A to the sound chip, holding it for the eight microseconds it
\             needs
\ ------------------------------------------------------------------------------
\  Preserves: A, X
\ ******************************************************************************

.WriteSound
 LDY #&FF               \ The keyboard shares this port, and leaves one line as
                        \ an input
 STY SYSTEM_VIA + VIA_DDRA
 STA SYSTEM_VIA + VIA_ORA_QUIET
 LDY #LATCH_SOUND
 STY SYSTEM_VIA + VIA_ORB
 JSR written            \ A call to an RTS takes up the time
 LDY #LATCH_SOUND + LATCH_HIGH
 NOP
 STY SYSTEM_VIA + VIA_ORB
.written
 RTS
