// Your code declared an array whose length is not positive
int main(int count, char **words) {
    for (int n = 0; n >= -count; n--) {
        int list[n];
    }
}
