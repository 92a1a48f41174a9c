int never_called(int);
int unreached() { return never_called(1); }
int missing(int);
static int helper() { return missing(2); }  // error: undefined
int main() { return helper(); }
