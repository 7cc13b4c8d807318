// a write to a string literal
int main(void) {
    char *volatile text = "no";
    *text = 'o';
}
