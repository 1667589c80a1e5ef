# Windows, by MinGW-w64.

MINGW := x86_64-w64-mingw32
override SYSTEM := windows
override CC := $(MINGW)-gcc
override AR := $(MINGW)-ar
PROGRAM = graze.exe
PIC :=

# MinGW's own printf gives the same digits as the other systems'. The compiler cannot align a stack
# for wide vectors here, so they are moved as if they were not aligned.
override CPPFLAGS += -D__USE_MINGW_ANSI_STDIO -D__USE_MINGW_SETJMP_NON_SEH -Wa,-muse-unaligned-vector-move

TOOLCHAIN := MinGW-w64
TOOLCHAIN_LICENCE := cat /usr/share/doc/mingw-w64-common/copyright

# The stack is as large as Linux's.
PORT_EXTRAS := $(BUILD)/obj/manifest.o
PORT_LIBS := -static -s -Wl,--gc-sections,--stack,8388608,--no-insert-timestamp \
	$(addprefix -l,gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)

$(BUILD)/obj/manifest.o: src/platform/windows.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@
