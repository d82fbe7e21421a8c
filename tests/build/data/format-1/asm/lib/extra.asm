PUTTEXT "lib/words.txt", "WORDS", 0
