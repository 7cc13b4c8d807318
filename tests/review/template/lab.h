int sum(const int *list, int length);
int twice(int n);
