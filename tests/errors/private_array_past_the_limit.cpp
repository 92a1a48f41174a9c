// A frame that would overflow the driver's stack is refused instead.
int main() { // error: private
    char bytes[8 << 20];
    for (char &byte : bytes) byte = 1;
    return bytes[5] - 1;
}
