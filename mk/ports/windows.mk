# Windows, by MinGW-w64.

include mk/ports/mingw.mk

PROGRAM = graze.exe

TOOLCHAIN := MinGW-w64
TOOLCHAIN_LICENCE := cat /usr/share/doc/mingw-w64-common/copyright

# The stack is as large as Linux's.
PORT_EXTRAS := $(BUILD)/obj/manifest.o
PORT_LIBS := -static -s -Wl,--gc-sections,--stack,8388608,--no-insert-timestamp \
	$(addprefix -l,gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)

$(BUILD)/obj/manifest.o: src/platform/windows.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@
