# Installing, the source archive, and the generated page of the manual.

.PHONY: install install-module uninstall dist docs

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DATADIR ?= $(PREFIX)/share/graze
MODULEDIR ?= $(PREFIX)/lib/lua/5.4
SCRIPTDIR ?= $(PREFIX)/share/lua/5.4
TYPES := $(wildcard scripts/types/*.lua)

install: install-module $(BUILD)/graze ## install the program, the module, and what runtimes are built (PREFIX= DESTDIR=)
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(MANDIR)/man1' '$(DESTDIR)$(DATADIR)/types'
	install -m 755 $(BUILD)/graze '$(DESTDIR)$(BINDIR)'
	install -m 644 docs/graze.1 '$(DESTDIR)$(MANDIR)/man1'
	install -m 644 $(TYPES) '$(DESTDIR)$(DATADIR)/types'
	$(if $(wildcard $(RUNTIMES)),cp -R $(RUNTIMES)/. '$(DESTDIR)$(DATADIR)/runtimes')

install-module: module
	install -d '$(DESTDIR)$(MODULEDIR)' '$(DESTDIR)$(SCRIPTDIR)/graze'
	install -m 644 $(MODULE_SCRIPTS) '$(DESTDIR)$(SCRIPTDIR)/graze'
	install -m 755 $(BUILD)/graze.so '$(DESTDIR)$(MODULEDIR)'

uninstall: ## remove what install put in place
	rm -f '$(DESTDIR)$(BINDIR)/graze' '$(DESTDIR)$(MANDIR)/man1/graze.1' \
		'$(DESTDIR)$(MODULEDIR)/graze.so' $(TYPES:scripts/%='$(DESTDIR)$(DATADIR)/%')
	rm -f $(MODULE_SCRIPTS:scripts/module/%='$(DESTDIR)$(SCRIPTDIR)/%')
	@rmdir '$(DESTDIR)$(SCRIPTDIR)/graze' 2>/dev/null || true
	rm -rf $(foreach name,linux windows web,'$(DESTDIR)$(DATADIR)/runtimes/$(name)')
	@rmdir '$(DESTDIR)$(DATADIR)/runtimes' 2>/dev/null || true
	@rmdir '$(DESTDIR)$(DATADIR)/types' '$(DESTDIR)$(DATADIR)' 2>/dev/null || true

dist: ## make a source archive of the last commit
	@mkdir -p $(BUILD)
	git archive --prefix=graze-$(VERSION)/ -o $(BUILD)/graze-$(VERSION).tar.gz HEAD

docs: ## write docs/api.md from the annotations
	$(LUA) tools/write-reference.lua >docs/api.md.new && mv docs/api.md.new docs/api.md
