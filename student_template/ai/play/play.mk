.PHONY: play selfplay fullscreen web
selfplay: build/selfplay ## Watch your player play itself
	@build/selfplay

play: build/text ## Play against it in plain text; FIRST=computer lets it start
	@build/text $(FIRST)

fullscreen: build/fullscreen ## Play against it on a full screen, with keys or mouse
	@build/fullscreen

web: build/game.html ## Make a web page on which anyone can play against it
	@echo "Open this in a browser: $(CURDIR)/$<"

build/game.html: build/web play/page.html
	@build/web play/page.html $@

GAME := play/game.c $(OBJECTS)

build/selfplay build/text build/web: build/%: play/%.c $(GAME)
	@$(LINK) -o $@ $^ $(LDLIBS)

build/fullscreen: play/fullscreen.c $(GAME)
	@pkg-config --exists ncurses || { \
		echo "The full screen needs ncurses (libncurses-dev). 'make play' works without it." >&2; \
		exit 1; }
	@$(LINK) -o $@ $^ $$(pkg-config --cflags --libs ncurses) $(LDLIBS)
