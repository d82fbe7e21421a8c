\ ******************************************************************************
\ The entry points of the features that this build leaves out, so that their
\ callers need not know.
\ ******************************************************************************

\ ******************************************************************************
\       Name: DoNothing
\       Type: Subroutine
\   Category: Main loop
\    Summary: Return at once. This is also each of these that is left out:
\             DriveRivals, SortCars, SortRaceOrder, CheckContact, AddCars,
\             ShowPlace, ShowAhead, ShowBehind, ShowMirror, MoveMapDot,
\             UpdateSound, AssistSteering and CloseResults
\ ******************************************************************************

IF NOT(HAS_RIVALS)
.DriveRivals
.SortCars
.SortRaceOrder
.CheckContact
.ShowPlace
.ShowAhead
ENDIF
IF NOT(HAS_RIVALS OR HAS_GHOST)
.ShowBehind
ENDIF
IF NOT(HAS_CARS)
.AddCars
ENDIF
IF NOT(HAS_MIRRORS)
.ShowMirror
ENDIF
IF NOT(HAS_MAP)
.MoveMapDot
ENDIF
IF NOT(HAS_SOUND)
.UpdateSound
ENDIF
IF NOT(HAS_ASSIST)
.AssistSteering
ENDIF
IF IS_LONG
.CloseResults
ENDIF
.DoNothing
 RTS
