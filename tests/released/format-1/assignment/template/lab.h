int sum(const int *list, int length);
int mean(const int *list, int length);
void greet(int n);
int factor(int n);
int half(int n);
