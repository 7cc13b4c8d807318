// memory_error
int main(int count, char **words) {
    int list[count - 1];
    list[0] = 1;
}
