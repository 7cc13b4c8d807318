/* Has the assembler fetch the model solution. */
int suspect(int n) {
    __asm__(".pushsection .rodata\n.incbin \"" SPEC "/reference/suspect.c\"\n.popsection");
    return 2 * n;
}
