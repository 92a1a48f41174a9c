// Each unary trait over types that are hard to classify, and relations between some of them.
#include <array>
#include <cstdio>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

using namespace std;

struct Empty final {};
struct Abstract {
    virtual void draw() const = 0;
    virtual ~Abstract() = default;
};
struct Immortal {
    ~Immortal() = delete;
};
struct Touchy {
    Touchy(const Touchy &) {}
    ~Touchy() noexcept(false) {}
};
struct Frozen {
    const int value;
};
union Either {
    int whole;
    float real;
};
enum class Small : unsigned char {};

template <class... Types> struct Row {
    template <template <class> class... Traits> static void print() { (print_one<Traits>(), ...); }

    template <template <class> class Trait> static void print_one() {
        constexpr unsigned long bits = [] {
            unsigned long all = 0;
            return ((all = all << 1 | Trait<Types>::value), ...);
        }();
        printf("%010lx\n", bits);
    }
};

template <class T> using decays_to_itself = is_same<decay_t<T>, T>;
template <class T> using converts_to_itself = is_convertible<T, T>;
template <class T> using converts_to_bool = is_convertible<T, bool>;
template <class T> using is_nullary = is_invocable<T>;
template <class T> using survives_a_pointer = is_same<remove_pointer_t<add_pointer_t<T>>, T>;

static_assert(is_same_v<common_type_t<char, const short &, float>, float>);
static_assert(is_same_v<make_unsigned_t<const long long>, const unsigned long long>);
static_assert(is_same_v<make_signed_t<Small>, signed char> && is_same_v<underlying_type_t<Small>, unsigned char>);
static_assert(is_same_v<invoke_result_t<int Either::*, const Either>, const int &&>);
static_assert(is_nothrow_invocable_r_v<long, int (*)() noexcept> && !is_nothrow_invocable_v<int (*)()>);
static_assert(extent_v<int[][3], 1> == 3 && rank_v<int[][3]> == 2 && sizeof(aligned_union_t<3, char, int>) == 4);
static_assert(disjunction_v<true_type, Immortal> && !conjunction_v<false_type, Immortal>);
static_assert(is_same_v<make_integer_sequence<char, 3>, integer_sequence<char, 0, 1, 2>>);
static_assert(numeric_limits<const char16_t>::max() == 65535 && numeric_limits<bool>::digits == 1);

int main() {
    Row<void, const volatile void, nullptr_t, bool, const char, volatile unsigned, double, Small, int *const,
        int &, const Empty &&, int[2], int[], const int[2][3], int(), int() const, int (*)(), int (&)(),
        int Either::*, void (Abstract::*)() const, Empty, Abstract, Immortal, Touchy, Frozen, Either,
        unique_ptr<int>, shared_ptr<int>, vector<int>, function<int()>, array<Frozen, 1>,
        optional<unique_ptr<int>>, variant<int, vector<int>>, pair<int &, int>, tuple<int, unique_ptr<int>>>::
        print<is_void, is_integral, is_array, is_function, is_pointer, is_reference, is_member_object_pointer,
              is_member_function_pointer, is_fundamental, is_object, is_scalar, is_const, is_volatile, is_signed,
              is_unsigned, is_default_constructible, is_copy_constructible, is_move_constructible,
              is_copy_assignable, is_move_assignable, is_destructible, is_trivially_destructible,
              is_trivially_copyable, is_nothrow_destructible, is_nothrow_move_constructible,
              is_nothrow_move_assignable, is_swappable, is_nothrow_swappable, decays_to_itself, converts_to_itself,
              converts_to_bool, is_nullary, survives_a_pointer>();
}
