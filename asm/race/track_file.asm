\ ******************************************************************************
\ The layout of a track file, which hairpin.game.track_data writes. Constants
\ only.
\
\ Words are signed and stored as a column of low bytes and a column of high.
\ ******************************************************************************

MAX_SECTIONS = 80

trackSlopeChange = TRACK_ADDRESS \ For each 8 segments, in 8ths of a unit

\ A knot is four segments

knotLine   = TRACK_ADDRESS + &100 \ The racing line at the knot's end, and:
KERB_LEFT  = 1
KERB_RIGHT = 2
knotSpeed  = TRACK_ADDRESS + &300 \ Speed / 2, plus 128 for a corner board

sectionSize    = TRACK_ADDRESS + &500 \ In segments
sectionKinkLo  = sectionSize + MAX_SECTIONS \ Added to the heading on entry
sectionKinkHi  = sectionKinkLo + MAX_SECTIONS
sectionTurnLo  = sectionKinkHi + MAX_SECTIONS \ Added after each segment
sectionTurnHi  = sectionTurnLo + MAX_SECTIONS
sectionBiasXLo = sectionTurnHi + MAX_SECTIONS \ Added to each step
sectionBiasXHi = sectionBiasXLo + MAX_SECTIONS
sectionBiasZLo = sectionBiasXHi + MAX_SECTIONS
sectionBiasZHi = sectionBiasZLo + MAX_SECTIONS

WALKER_BYTES = 13

trackStart     = sectionBiasZHi + MAX_SECTIONS \ A walker at the start line
trackClosing   = trackStart + WALKER_BYTES \ Added to the last step: x, z, y
trackLength    = trackClosing + 6 \ Segments in a lap
trackSections  = trackLength + 2
trackAcross    = trackSections + 1 \ Half the width, times 256/240
trackWidth     = trackAcross + 2 \ The width, times 240/256
trackLineScale = trackWidth + 2 \ 32768 / trackWidth
trackCarWidth  = trackLineScale + 1 \ In 256ths of the road, like the next two
trackPassWidth = trackCarWidth + 1 \ Between cars that pass
trackMargin    = trackPassWidth + 1 \ Between a rival's middle and the edge
trackMapWest   = trackMargin + 1 \ The high byte of x at the map's left
trackMapNorth  = trackMapWest + 1 \ The high byte of z at its top
trackMapScale  = trackMapNorth + 1 \ Lines for 65536 units

ASSERT trackMapScale < TRACK_ADDRESS + TRACK_SIZE
