# Installing, and the two forms of release: a source tarball and a Debian package.

PREFIX ?= /usr/local
VERSION := $(shell cut -s -d '"' -f 2 grader/base/version.h)

# Each of these keeps its path under share/cgrade, so the specs' relative paths still hold.
SHARED_FILES = $(shell find specs reference student_template -type f)
DOC_FILES = $(wildcard README.md) $(shell find docs -type f -not -name '*.in')
root = $(DESTDIR)$(PREFIX)

.PHONY: install uninstall dist deb test-install

install: all $(BUILD)/cgrade.1
	install -D -m 755 $(BUILD)/cgrade "$(root)/bin/cgrade"
	$(if $(SERVER),install -D -m 755 $(SERVER) "$(root)/bin/cgrade-review")
	install -D -m 644 $(BUILD)/cgrade.1 "$(root)/share/man/man1/cgrade.1"
	install -D -m 644 scripts/completion.sh "$(root)/share/bash-completion/completions/cgrade"
	@for file in $(SHARED_FILES); do install -D -m 644 $$file "$(root)/share/cgrade/$$file" || exit; done
	@for file in $(DOC_FILES); do install -D -m 644 $$file "$(root)/share/doc/cgrade/$$file" || exit; done
	$(if $(STATIC_LICENCE),install -D -m 644 $(STATIC_LICENCE) "$(root)/share/doc/cgrade/libarchive.copyright")
	@echo "The assignments are in $(root)/share/cgrade."

# Removes only what `install` wrote, so an instructor's own assignments stay.
uninstall:
	rm -f "$(root)/bin/cgrade" "$(root)/bin/cgrade-review" "$(root)/share/man/man1/cgrade.1" \
		"$(root)/share/bash-completion/completions/cgrade" \
		"$(root)/share/doc/cgrade/libarchive.copyright"
	@for file in $(SHARED_FILES:%=cgrade/%) $(DOC_FILES:%=doc/cgrade/%); do \
		rm -f "$(root)/share/$$file" || exit; done
	@for folder in "$(root)/share/cgrade" "$(root)/share/doc/cgrade"; do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

$(BUILD)/cgrade.1: scripts/manual.sh docs/cgrade.1.in $(BUILD)/cgrade
	scripts/manual.sh $(BUILD)/cgrade docs/cgrade.1.in >$@

# The tarball is made from the last commit, so that no stray file is released.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=cgrade-$(VERSION)/ --output=$(BUILD)/cgrade-$(VERSION).tar.gz HEAD

deb:
	@scripts/packages.sh check build review deb
	rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install DESTDIR=$(abspath $(BUILD))/deb/debian/cgrade PREFIX=/usr
	scripts/deb.sh $(BUILD)/deb $(VERSION)

test-install:
	@scripts/packages.sh install build review test deb
	@tests/run.sh tests/install/routes.sh
