# Installing and packaging: the part of the Makefile that docs/install.md describes.

PREFIX  ?= /usr/local
ZSH_DIR ?= $(PREFIX)/share/zsh/site-functions

.PHONY: install uninstall deb test-install

# Each is a file in $(BUILD), its mode, and its place.
INSTALLED = \
    firn:755:$(PREFIX)/bin/firn \
    firn.1:644:$(PREFIX)/share/man/man1/firn.1 \
    completion.bash:644:$(PREFIX)/share/bash-completion/completions/firn \
    completion.zsh:644:$(ZSH_DIR)/_firn \
    completion.fish:644:$(PREFIX)/share/fish/vendor_completions.d/firn.fish

part = $(word $1,$(subst :, ,$2))

define newline


endef

INSTALLABLE := $(foreach each,$(INSTALLED),$(BUILD)/$(call part,1,$(each)))

# Files are dated by the last commit, and not by the clock.
SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct 2> /dev/null || date +%s)
DATED              = SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH)

$(BUILD)/firn.1: $(BUILD)/firn deploy/firn.1.in tools/manual.py
	@echo "  MAN   $@"
	@$(DATED) $(SYSTEM_PYTHON) tools/manual.py $< < deploy/firn.1.in > $@

$(BUILD)/completion.%: $(BUILD)/firn
	@$< completion $* > $@

install: $(INSTALLABLE)
	$(foreach each,$(INSTALLED),install -D -m $(call part,2,$(each)) \
	    $(BUILD)/$(call part,1,$(each)) "$(DESTDIR)$(call part,3,$(each))"$(newline))

uninstall:
	rm -f $(foreach each,$(INSTALLED),"$(DESTDIR)$(call part,3,$(each))")

deb: $(INSTALLABLE)
	@rm -rf $(BUILD)/deb $(BUILD)/firn_*.deb
	@$(MAKE) -s -o $(BUILD)/firn install DESTDIR=$(BUILD)/deb/debian/firn PREFIX=/usr \
	    ZSH_DIR=/usr/share/zsh/vendor-completions
	@$(DATED) CONSOLE=$(CONSOLE) tools/deb $(BUILD)/deb $(BUILD)

test-install:
	@$(SETUP) postgres deb install
	@$(MAKE) $(PARALLEL) deb
	$(call python,$(BUILD)/firn) -m pytest -q tests/install/for_real.py
