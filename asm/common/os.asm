\ ******************************************************************************
\ The operating system's entry points, vectors and call numbers. Constants only.
\ ******************************************************************************

OSFIND = &FFCE          \ Open or close a file
OSARGS = &FFDA          \ Ask about a file or the filing system
OSFILE = &FFDD          \ Load, save or examine a whole file
OSRDCH = &FFE0          \ Wait for a key
OSASCI = &FFE3          \ Print a character; RETURN starts a new line
OSWRCH = &FFEE          \ Print a character
OSWORD = &FFF1          \ Calls that take a parameter block
OSBYTE = &FFF4          \ Calls that take X and Y
OSCLI  = &FFF7          \ Run a star command

VECTORS = &0200
BRKV    = &0202         \ Errors
IRQ1V   = &0204         \ Interrupts, before the OS looks at them
FILEV   = &0212         \ The first of the filing system's vectors
FSCV    = &021E         \ The last of them

RESET_VECTOR         = &FFFC
DEFAULT_VECTORS_SIZE = &FFB6    \ Holds the size of the OS's table of vectors
DEFAULT_VECTORS      = &FFB7    \ Holds its address

osInterruptA = &FC      \ The OS puts A here before it jumps through IRQ1V
osErrorBlock = &FD      \ Points to an error's number, which its text follows

OS_VDU_WORKSPACE        = &0300 \ A change of mode fills it in afresh
OS_SOUND_WORKSPACE      = &0800 \ The state and queues of the sound channels
OS_SOUND_WORKSPACE_SIZE = &80
OS_TAPE_WORKSPACE       = &0380 \ Idle while a disc is the filing system
OS_KEYBOARD_BUFFER      = &03E0
NMI_ROUTINE             = &0D00 \ Copied there by whichever ROM claims the NMI
EXTENDED_VECTORS        = &0D9F \ An address and a ROM's number for each vector
ROM_WORKSPACE_TABLE     = &0DF0 \ The page of each ROM's private memory
FILING_WORKSPACE        = &1000 \ DFS's variables, above its copy of the
                                \ catalogue at &0E00
FILING_WORKSPACE_END    = &1100 \ From here on, it only keeps open files

ROM_COUNT = 16

HOST_ADDRESS = &FF0000  \ Added to a file's address: not the second processor

OSBYTE_OS_VERSION      = 0
OSBYTE_OUTPUT          = 3
OSBYTE_CURSOR_KEYS     = 4
OSBYTE_REPEAT_DELAY    = 11
OSBYTE_REPEAT_PERIOD   = 12
OSBYTE_FLUSH_BUFFERS   = 15
OSBYTE_ADC_CHANNELS    = 16
OSBYTE_WAIT_VSYNC      = 19
OSBYTE_SHADOW          = 114
OSBYTE_CLOSE_EXEC      = 119
OSBYTE_TEST_KEY        = 121    \ X is &80 plus its number, and comes back
                                \ negative if it is down
OSBYTE_SCAN_KEYS       = 122
OSBYTE_CLEAR_ESCAPE    = 124
OSBYTE_READ_KEY        = 129
OSBYTE_READ_PAGE       = 131
OSBYTE_FILE_MESSAGES   = 139
OSBYTE_SERVICE_CALL    = 143
OSBYTE_ROM_TABLE       = 170
OSBYTE_FUNCTION_KEYS   = 225
OSBYTE_ESCAPE_KEY      = 229
OSBYTE_TUBE_PRESENT    = 234
OSBYTE_BREAK_JUMP      = 247    \ And the next two: three bytes that BREAK runs

OUTPUT_SCREEN  = 0      \ For OSBYTE_OUTPUT
OUTPUT_NOWHERE = 6

SERVICE_CLAIM_NMI = 12  \ For OSBYTE_SERVICE_CALL

OSWORD_SOUND = 7

OSFILE_SAVE    = 0
OSFILE_EXAMINE = 5
OSFILE_LOAD    = &FF

VDU_RETURN = 13
VDU_MODE   = 22
VDU_DEFINE = 23
VDU_NOP    = 27
VDU_TAB    = 31
