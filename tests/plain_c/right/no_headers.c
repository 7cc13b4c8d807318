int main(void) {
    int three = 3;
    char *text = malloc(9), *copy = strdup("ok");
    strcat(strcpy(text, "o"), "k");
    if (pow(three, 2) == 9 && sqrt(three * 3) == 3 && fabs(-0.5) == 0.5 && floor(2.5) == 2 &&
        isdigit('1') && toupper('a') == 'A' && strlen(copy) == 2 && *strchr(copy, 'k') == 'k') {
        printf("%s\n", text);
    }
    free(text);
    free(copy);
    exit(0);
}
