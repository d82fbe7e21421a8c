\ ******************************************************************************
\ The contract between the front end and a race program. Constants only.
\
\ There are three such programs: RACE; TRIAL, for time trials; and LONG, for
\ time trials on circuits too long for the others. A time trial's mode is
\ MODE_PRACTICE, or MODE_DEMO if the autopilot drives.
\
\ The front end loads one and then a track, fills in the session block, and
\ calls the address in the race's first two bytes, with interrupts off and the
\ stack above &01E0.
\
\ The race may use the 6845, the video ULA, both VIAs, the ADC, the sound chip
\ and IRQ1V, and this memory:
\
\   &0000-&00FB   &0100-&01BF   &0400-&087F   &0A00-&0CFF   &0D01-&7FFF
\
\ It calls no OS routine, and returns with interrupts off and the sound silent.
\ ******************************************************************************

RACE_ADDRESS  = &0D01   \ The byte below answers any NMI with an RTI
RACE_LIMIT    = &6E00   \ The RACE file ends below this
TRACK_SIZE    = 2378    \ At most
TRACK_ADDRESS = &7C00 - TRACK_SIZE

RESIDENT_START = &0880  \ The front end's memory, which outlives a race
RESIDENT_END   = &0A00

CAR_COUNT = 20          \ Car 0 is the player
MAX_LAPS  = 99
MAX_WING  = 40
NO_TIME   = &FFFF       \ Times are 16-bit hundredths of a second, low first

MODE_PRACTICE   = 0
MODE_QUALIFYING = 1
MODE_RACE       = 2
MODE_DEMO       = 3

OUTCOME_FINISHED    = 0
OUTCOME_RETIRED     = 1
OUTCOME_INTERRUPTED = 2 \ A key ended a demo

\ Given to the race. Switches are 0 or &FF.

sessionMode      = RESIDENT_START
sessionLaps      = sessionMode + 1      \ In qualifying, the timed laps
sessionAutoGears = sessionLaps + 1
sessionJoystick  = sessionAutoGears + 1
sessionMute      = sessionJoystick + 1  \ The race may change it
sessionAssist    = sessionMute + 1      \ Steering assistance
sessionScenery   = sessionAssist + 1    \ TRIAL: all of it, at 25 fps
sessionGhost     = sessionScenery + 1   \ TRIAL: draw it
sessionSeed      = sessionGhost + 1     \ Any byte: decides the rivals' luck
sessionFrontWing = sessionSeed + 1      \ 0 to MAX_WING
sessionRearWing  = sessionFrontWing + 1
sessionIsMaster  = sessionRearWing + 1  \ Its ADC is at ADC_MASTER
sessionRecord    = sessionIsMaster + 1  \ The circuit's best lap, or NO_TIME
sessionRecordHi  = sessionRecord + 2    \ Its third byte, for LONG alone
sessionPace      = sessionRecordHi + 1  \ By car: 256ths of the speed profile

\ The car in each grid slot, pole first. The race leaves the finishing order.

sessionOrder     = sessionPace + CAR_COUNT

\ Returned by the race

sessionOutcome   = sessionOrder + CAR_COUNT
sessionBestLap   = sessionOutcome + 1   \ The player's, or NO_TIME
sessionBestLapHi = sessionBestLap + 2   \ Left at 0 by all but LONG

SESSION_END      = sessionBestLapHi + 1

\ Returned by a race, in memory that is good until the next is loaded. Times are
\ hundredths from the lights, and only the first resultFinishers cars of
\ sessionOrder have one. Progress decides the order, so in a dead heat a car's
\ time can be up to 3 less than that of the car ahead.

resultTimeLo     = &0400 \ By car
resultTimeMid    = resultTimeLo + CAR_COUNT
resultTimeHi     = resultTimeMid + CAR_COUNT
resultFastestLap = resultTimeHi + CAR_COUNT \ Or NO_TIME
resultFastestCar = resultFastestLap + 2
resultFinishers  = resultFastestCar + 1
resultLapsDown   = resultFinishers + 1 \ By car: laps not completed, or:
RETIRED          = &FF
RESULTS_END      = resultLapsDown + CAR_COUNT

\ TRIAL is given the ghost of the circuit's best lap, and always leaves the best
\ that it knows in the same place. A ghost whose times do not add up to
\ sessionRecord counts as none. Only the first two bytes for each GHOST_SPAN
\ segments, or part of that, are kept.

ghostData      = &0600
GHOST_SIZE     = 512    \ At most
resultNewGhost = RESULTS_END \ &FF if it has changed, or else 0
