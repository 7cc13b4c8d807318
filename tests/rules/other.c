int far_total;

int far_loop(int n) {
    int i = 0;
    while (i < n) i++; /* here */
    return i;
}

int keeps_recursion_across_files(int n);
int far_bounce(int n) { return keeps_recursion_across_files(n); }

/* Named like a harmless function of the other file. */
static int twin(int n) { for (int i = 0; i < n; i++) far_total++; return n; }
int unused(int n) { return twin(n); }
