.PHONY: play
play: build/play ## Play your game; N=4 for play_game_n(4)
	@echo "Rows and columns count from 0. Ctrl-D ends the input."
	@build/play $(N)

build/play: play/main.c $(OBJECTS)
	@$(LINK) -o $@ $^ $(LDLIBS)
