# The compiler for Windows.

MINGW := x86_64-w64-mingw32
override SYSTEM := windows
override CC := $(MINGW)-gcc
override AR := $(MINGW)-ar
PIC :=

# MinGW's own printf gives the same digits as the other systems'. The compiler cannot align a stack
# for wide vectors here, so they are moved as if they were not aligned.
override CPPFLAGS += -D__USE_MINGW_ANSI_STDIO -D__USE_MINGW_SETJMP_NON_SEH -Wa,-muse-unaligned-vector-move

# Bit fields are packed as on the other systems. None of Windows' own that graze uses differs.
override CPPFLAGS += -mno-ms-bitfields
