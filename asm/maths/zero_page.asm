\ ******************************************************************************
\ The maths routines' zero page. Include it at the ORG of 20 free bytes, before
\ any code. None of the routines may be called from an interrupt.
\ ******************************************************************************

.cameraX        SKIP 2  \ Where ProjectPoint looks from, in world units
.cameraY        SKIP 2  \ Heights are eight times finer
.cameraZ        SKIP 2

.yaw            SKIP 2  \ From ProjectPoint: clockwise from +z, 65536 a circle
.pitch          SKIP 1  \ From ProjectPoint: signed lines above the horizontal
.pointRange     SKIP 2  \ From ProjectPoint, for PointScale alone to read
.scale          SKIP 2  \ From PointScale: 2^20 over the ground distance
.product        SKIP 1  \ From Multiply: the low byte
.sine           SKIP 2  \ From StepSine: signed 256ths of a world unit

.multiplyWork   SKIP 1  \ Scratch that Multiply overwrites
.mathsWork      SKIP 3  \ Scratch that Multiply leaves alone
