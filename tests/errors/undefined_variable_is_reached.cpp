struct Pool { static int size; };
int main() { return Pool::size; }  // error: Pool::size
