// cout and its manipulators, with string views, complex numbers and limits to print.
#include <algorithm>
#include <complex>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <string_view>

using namespace std;

struct Point {
    float x, y;
};
ostream &operator<<(ostream &out, const Point &point) { return out << '<' << point.x << ", " << point.y << '>'; }
istream &operator>>(istream &in, Point &point) { return in >> point.x >> point.y; }

ostream &console = cout;

int main() {
    console << Point{0.1f, 1e7f} << ' ' << 1.0 / 3 << ' ' << 100000.0 << ' ' << 1e-5 << ' ' << -7 << ' ' << ~0ul
            << ' ' << true << ' ' << (unsigned char)65 << ' ' << (void *)nullptr << endl;
    cout << hex << -1 << ' ' << showbase << uppercase << 255 << ' ' << oct << 8 << dec << nouppercase << ' '
         << boolalpha << false << ' ' << showpos << 5 << ' ' << 5u << noshowpos << '\n';
    cout << setw(6) << 42 << '|' << left << setw(6) << "ab" << '|' << setfill('*') << setw(4) << 'c' << internal
         << setw(7) << -1.5 << right << setw(8) << complex(1.0, 2.0) << setw(3) << "long"sv << setfill(' ') << '\n';
    cout << fixed << setprecision(3) << 2.0005 << ' ' << 1e70 << ' ' << scientific << 1234.5f << ' ' << hexfloat
         << 0.75 << defaultfloat << ' ' << 1234.5 << ' ' << showpoint << 2.0 << noshowpoint << flush << '\n';
    cout.precision(17);
    using Double = numeric_limits<double>;
    cout << Double::max() << ' ' << Double::denorm_min() << ' ' << -Double::infinity() << ' '
         << numeric_limits<float>::min_exponent10 << ' ' << numeric_limits<long>::min() << '\n';

    constexpr string_view path = "  scenes/room.old.obj ";
    constexpr auto name = path.substr(path.rfind('/') + 1, 12);
    static_assert(name == "room.old.obj" && name > "room" && "rooms" >= name && name.find("") == 0);
    size_t places[] = {path.find(".o"), path.rfind(".o"), path.find_first_not_of(' '), path.find_last_not_of(" j"),
                       path.find_first_of("./", 9), path.find("objs"), name.find_last_of('o', 1)};
    copy(begin(places), end(places), ostream_iterator<size_t>(cout, ","));
    cout << name << ' ' << (name.compare(0, 4, "roof") > 0) << '\n' << setprecision(5);

    for (complex<double> z : {0.5 + 2i, -3.0 - 0.25i}) {
        cout << z * z - 1.0 << 2.0 / z << abs(z) << ' ' << arg(z) << sqrt(z) << exp(z) << log(z) << '\n';
        cout << pow(z, -3) << pow(z, 0.5) << pow(2.0, z) << sin(z) << cos(z) << tan(z) << '\n';
        cout << asin(z) << acos(z) << atan(z) << asinh(z) << acosh(z) << atanh(z) << '\n';
    }
    cout << sqrt(complex<float>(-4)) << polar(2.0f, 1.0f) << (conj(1.0if) != 0.0f) << '\n';
}
