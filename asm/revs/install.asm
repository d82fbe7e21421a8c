\ ******************************************************************************
\ Patches the game. All of this lies in the ring, which later overwrites it.
\ ******************************************************************************

HORIZON_DROP = 28       \ Lines that the horizon may sink below level, from 18

\ Each patch is one slot: its address in two rings, and its value in a third

patchLo    = stepY
patchHi    = stepZ
patchValue = acrossX

MACRO PATCH_BYTE address, value
 slot = P% - patchLo
 ASSERT slot < RING_SLOTS
 EQUB LO(address)
 ORG patchHi + slot
 EQUB HI(address)
 ORG patchValue + slot
 EQUB value
 ORG patchLo + slot + 1
ENDMACRO

MACRO PATCH_OPERAND instruction, address
 PATCH_BYTE instruction + 1, LO(address)
 PATCH_BYTE instruction + 2, HI(address)
ENDMACRO

ORG patchLo

 PATCH_OPERAND FETCH_STEP_CALL, BeforeStep
 PATCH_OPERAND SEGMENT_DONE_CALL, AfterSegment
 PATCH_BYTE NEXT_VECTOR, OPCODE_RTS

 PATCH_OPERAND SECTION_LINE_CALL, ProjectEdgePoint
 PATCH_OPERAND SEGMENT_LINE_CALL, ProjectEdgePoint
 PATCH_OPERAND DRAW_ROAD_CALL, CutFoldBack

 PATCH_OPERAND MAP_EDGE_CALL, HideDips
 PATCH_BYTE HORIZON_TEST + 1, HORIZON_DROP
 PATCH_BYTE HORIZON_LIMIT + 1, HORIZON_DROP
 PATCH_BYTE HEIGHT_MASK + 1, &FF

 PATCH_OPERAND STEERING_READ, steering  \ These have made way for more sections
 PATCH_OPERAND SIGN_X_READ, signX
 PATCH_OPERAND SIGN_Y_READ, signY
 PATCH_OPERAND SIGN_Z_READ, signZ
 PATCH_OPERAND SIGN_TYPE_READ, signDetails
 PATCH_OPERAND SIGN_BASE_READ, signDetails

PATCH_COUNT = P% - patchLo

\ The annex was assembled where it will run, and travels in a fourth ring

annexCopy = acrossZ

COPYBLOCK annex, annexEnd, annexCopy
ASSERT annexEnd - annex <= RING_SLOTS

\ ******************************************************************************
\       Name: Install
\       Type: Subroutine
\   Category: Setup
\    Summary: Apply every patch. The game calls this once, before its first menu
\ ******************************************************************************

ORG INSTALLER

.Install
{
 LDX #PATCH_COUNT - 1
 LDY #0
.patch
 LDA patchLo,X
 STA pointer
 LDA patchHi,X
 STA pointer + 1
 LDA patchValue,X
 STA (pointer),Y
 DEX
 BPL patch

 LDX #annexEnd - annex - 1
.copy
 LDA annexCopy,X
 STA annex,X
 DEX
 BPL copy
 RTS
 ASSERT (INSTALLER = stepX) AND (P% <= stepX + RING_SLOTS)
}
