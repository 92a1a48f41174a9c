// std::unique_ptr.
#pragma once

#include <clf/functional/hash.h>
#include <clf/memory/storage.h>
#include <iosfwd>

namespace std {

namespace __clf {

// Whether an owner of `From` may become an owner of T. Each is a single object or an array.
template <class From, class T> inline constexpr bool is_compatible = is_convertible_v<From *, T *>;
template <class From, class T>
inline constexpr bool is_compatible<From[], T[]> = __is_same(From, T) || __is_same(const From, T);

template <class Deleter> using declared_pointer = typename remove_reference_t<Deleter>::pointer;

} // namespace __clf

template <class T> struct default_delete {
    constexpr default_delete() noexcept = default;
    template <class From, __clf::when<__clf::is_compatible<From, T>> = 0>
    default_delete(const default_delete<From> &) noexcept {
    }

    void operator()(remove_extent_t<T> *object) const {
        static_assert(sizeof(remove_extent_t<T>) > 0, "an incomplete type cannot be deleted");
        if constexpr (is_array_v<T>)
            delete[] object;
        else
            delete object;
    }
};

template <class T, class Deleter = default_delete<T>> class unique_ptr {
    template <class From, class FromDeleter>
    using when_converted =
        __clf::when<__clf::is_compatible<From, T> && is_convertible_v<FromDeleter, Deleter>>;

  public:
    using element_type = remove_extent_t<T>;
    using deleter_type = Deleter;
    using pointer = __clf::detected_or<element_type *, __clf::declared_pointer, Deleter>;

    constexpr unique_ptr() noexcept {
    }
    constexpr unique_ptr(nullptr_t) noexcept {
    }

    // A template, so that a null constant prefers the constructor above.
    template <class Same = pointer>
    explicit unique_ptr(__clf::not_deduced<Same> object) noexcept : owned_(object, Deleter()) {
    }
    unique_ptr(pointer object, const Deleter &deleter) noexcept : owned_(object, deleter) {
    }

    template <class Same = Deleter, __clf::when<!is_reference_v<Same>> = 0>
    unique_ptr(pointer object, remove_reference_t<Same> &&deleter) noexcept
        : owned_(object, std::move(deleter)) {
    }

    unique_ptr(unique_ptr &&other) noexcept
        : owned_(other.release(), std::forward<Deleter>(other.get_deleter())) {
    }

    template <class From, class FromDeleter, when_converted<From, FromDeleter> = 0>
    unique_ptr(unique_ptr<From, FromDeleter> &&other) noexcept
        : owned_(other.release(), std::forward<FromDeleter>(other.get_deleter())) {
    }

    ~unique_ptr() {
        if (owned_.held != nullptr) get_deleter()(owned_.held);
    }

    unique_ptr &operator=(unique_ptr &&other) noexcept {
        return take(other);
    }

    template <class From, class FromDeleter, when_converted<From, FromDeleter> = 0>
    unique_ptr &operator=(unique_ptr<From, FromDeleter> &&other) noexcept {
        return take(other);
    }

    unique_ptr &operator=(nullptr_t) noexcept {
        reset();
        return *this;
    }

    pointer get() const noexcept {
        return owned_.held;
    }
    pointer operator->() const noexcept {
        return owned_.held;
    }
    add_lvalue_reference_t<element_type> operator*() const {
        return *owned_.held;
    }

    template <class Same = T, __clf::when<is_array_v<Same>> = 0>
    remove_extent_t<Same> &operator[](size_t index) const {
        return owned_.held[index];
    }

    explicit operator bool() const noexcept {
        return owned_.held != nullptr;
    }
    Deleter &get_deleter() noexcept {
        return owned_.policy();
    }
    const Deleter &get_deleter() const noexcept {
        return owned_.policy();
    }
    pointer release() noexcept {
        return std::exchange(owned_.held, pointer());
    }

    void reset(pointer object = pointer()) noexcept {
        pointer old = std::exchange(owned_.held, object);
        if (old != nullptr) get_deleter()(old);
    }

    void swap(unique_ptr &other) noexcept {
        using std::swap;
        swap(owned_.held, other.owned_.held);
        swap(get_deleter(), other.get_deleter());
    }

    friend void swap(unique_ptr &left, unique_ptr &right) noexcept {
        left.swap(right);
    }

// Comparisons with another owner and with null.
#define __CLF_COMPARE_OWNERS(op, Owner)                                                       \
    template <class... Other> bool operator op(const Owner<Other...> &other) const noexcept { \
        return get() op other.get();                                                          \
    }                                                                                         \
    bool operator op(nullptr_t) const noexcept {                                              \
        return get() op decltype(get())();                                                    \
    }                                                                                         \
    friend bool operator op(nullptr_t, const Owner &owner) noexcept {                         \
        return decltype(owner.get())() op owner.get();                                        \
    }
#define __CLF_COMPARE_UNIQUE(op) __CLF_COMPARE_OWNERS(op, unique_ptr)
    __CLF_EACH_COMPARISON(__CLF_COMPARE_UNIQUE)

  private:
    __clf::with_policy<pointer, Deleter> owned_;

    // The old object may own `other`, so an empty deleter is not read after that has gone.
    template <class From, class FromDeleter>
    unique_ptr &take(unique_ptr<From, FromDeleter> &other) {
        reset(other.release());
        if constexpr (!__is_empty(Deleter))
            get_deleter() = std::forward<FromDeleter>(other.get_deleter());
        return *this;
    }
};

template <class T, __clf::when<!is_array_v<T>> = 0, class... Arguments>
unique_ptr<T> make_unique(Arguments &&...arguments) {
    return unique_ptr<T>(new T(std::forward<Arguments>(arguments)...));
}

template <class T, __clf::when<__clf::is_unbounded_array<T>> = 0>
unique_ptr<T> make_unique(size_t count) {
    return unique_ptr<T>(new remove_extent_t<T>[count]());
}

template <class Char, class Traits, class T, class Deleter>
basic_ostream<Char, Traits> &operator<<(basic_ostream<Char, Traits> &stream,
                                        const unique_ptr<T, Deleter> &owner) {
    return stream << owner.get();
}

template <class T, class Deleter> struct hash<unique_ptr<T, Deleter>> {
    size_t operator()(const unique_ptr<T, Deleter> &owner) const noexcept {
        return hash<decltype(owner.get())>()(owner.get());
    }
};

} // namespace std
