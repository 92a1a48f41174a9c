// Members of templates: out-of-line definitions, specialisations, friends and deduction guides.
#include <cstdio>
#include <initializer_list>

template <class T, int N = 2> class Vec;
template <class T, int N> T dot(const Vec<T, N>&, const Vec<T, N>&);
template <class T, int N> Vec<T, N> operator-(const Vec<T, N>&);

template <class T, int N> class Vec {
    T e[N];
    template <class, int> friend class Vec;
    friend T dot<>(const Vec&, const Vec&);
    friend Vec operator-<T, N>(const Vec&);
    template <class U, int M> friend U first(const Vec<U, M>&);
    friend Vec operator*(T s, Vec v) { for (T& x : v.e) x *= s; return v; }
public:
    using value_type = T;
    struct Iterator;
    template <class U> struct Pair;
    static int made;
    static const char* const name;
    Vec(T fill = T());
    template <class U> explicit Vec(const Vec<U, N>& other);
    ~Vec();
    value_type& operator[](int i);
    explicit operator bool() const;
    template <int I> T at() const;
    Iterator begin() const;
    const char* kind() const { return "any"; }
};
template <class T, int N> struct Vec<T, N>::Iterator { const T* p; T get() const; };
template <class T, int N> T Vec<T, N>::Iterator::get() const { return *p; }
template <class A, int M> template <class B> struct Vec<A, M>::Pair { A a; B b; int size() const; };
template <class A, int M> template <class B> int Vec<A, M>::Pair<B>::size() const { return sizeof(A) + sizeof(B) + M; }
template <class T, int N> int Vec<T, N>::made = 100 * N;
template <class T, int N> const char* const Vec<T, N>::name = "vec";
template <> const char* const Vec<char, 2>::name = "chars";
template <class U, int K> Vec<U, K>::Vec(U fill) { for (int i = 0; i < K; i++) e[i] = fill + i; made++; }
template <class T, int N> template <class U> Vec<T, N>::Vec(const Vec<U, N>& o) { for (int i = 0; i < N; i++) e[i] = T(o.e[i]); }
template <class T, int N> Vec<T, N>::~Vec() {}
template <class T, int N> typename Vec<T, N>::value_type& Vec<T, N>::operator[](int i) { return e[i]; }
template <class T, int N> Vec<T, N>::operator bool() const { return e[0] != 0; }
template <class T, int N> template <int I> T Vec<T, N>::at() const { return e[I]; }
template <class T, int N> auto Vec<T, N>::begin() const -> Iterator { return {e}; }
template <> const char* Vec<float, 2>::kind() const { return "float2"; }
template <class T, int N> T dot(const Vec<T, N>& a, const Vec<T, N>& b) { T s = 0; for (int i = 0; i < N; i++) s += a.e[i] * b.e[i]; return s; }
template <class T, int N> Vec<T, N> operator-(const Vec<T, N>& v) { Vec<T, N> r = v; for (T& x : r.e) x = -x; return r; }
template <class U, int M> U first(const Vec<U, M>& v) { return v.e[0]; }
template class Vec<long, 3>;

template <class T> struct Show { static const char* it(); };
template <class T> struct Show<T*> { static const char* it(); };
template <> struct Show<int> { static const char* it(); };
template <class T> const char* Show<T>::it() { return "value"; }
template <class U> const char* Show<U*>::it() { return "pointer"; }
const char* Show<int>::it() { return "int"; }

template <class T> int which(T) { return 0; }
template <class T> int which(T*) { return 1; }
template <class T> int which(const T*) { return 2; }
template <> int which<>(char*) { return 3; }
template <class T, class... R> int which(T, R...) { return 4; }
template <class T = float, class U> T cast(U u) { return T(u); }

template <class T> struct Holder {
    using Ref = const T&;
    T value;
    Holder(Ref v, int) : value(v) {}
    template <class I> Holder(const T* p, I index, char) : value(p[index]) {}
    Holder(std::initializer_list<T> l) : value(*l.begin()) {}
};
template <class A, class B> struct Both { A a; B b; };
template <class A, class B> Both(A, B) -> Both<A, B>;
Holder(const char*) -> Holder<char>;
template <class... Fs> struct overloaded : Fs... { using Fs::operator()...; };
template <class... Fs> overloaded(Fs...) -> overloaded<Fs...>;
struct Any { template <class T> operator T() const { return T(sizeof(T)); } };

int main() {
    Vec<int> a(3);
    Vec<float> b(a);
    a[1] = 5;
    printf("%d %.1f %d %d %d\n", dot(a, 2 * a), b.at<1>(), first(-a), a.begin().get(), bool(a));
    printf("%d %d %s %s %s %s\n", Vec<int>::made, Vec<long, 3>::made, Vec<int>::name, Vec<char>::name, a.kind(), b.kind());
    printf("%d\n", Vec<int>::Pair<double>{}.size());
    printf("%s %s %s\n", Show<char>::it(), Show<int*>::it(), Show<int>::it());
    int i = 0; const int k = 0; char c = 0;
    printf("%d %d %d %d %d %.1f %d\n", which(1), which(&i), which(&k), which(&c), which(1, 2), cast(3), cast<int>(2.5));
    int (*chosen)(int*) = which;
    Holder h(2.5, 0);
    Holder l{7L, 8L};
    Holder p(&k, 0, 'x');
    Both both{1, 'x'};
    auto visit = overloaded{[](int) { return 1; }, [](const char*) { return 2; }, [](auto) { return 3; }};
    printf("%d %zu %zu %zu %zu %d%d%d\n", chosen(&i), sizeof h, sizeof l, sizeof p, sizeof both, visit(1), visit("s"), visit(1.f));
    short s = Any();
    double d = Any();
    printf("%d %.0f\n", s, d);
}
