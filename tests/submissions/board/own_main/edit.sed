# Has its own main, and a helper called main_menu.
# Scores: full
# From: plain
$a\
\
void main_menu(void) {\
    printf("Welcome!\\n");\
}\
\
int main(void) {\
    main_menu();\
    play_game();\
    return 0;\
}
