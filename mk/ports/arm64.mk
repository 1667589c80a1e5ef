# Linux on arm64, with no window or sound: it shows that runs are the same on another processor.

override SYSTEM := linux
override CC := aarch64-linux-gnu-gcc
override AR := aarch64-linux-gnu-ar
LIBRARY_SETTINGS := HEADLESS=1 OPTIMISE=-O1
PORT_LIBS := $(LIBRARIES)/libSDL2.a -pthread -ldl -s -Wl,--gc-sections
RUNTIME = $(BUILD)/$(PROGRAM)
