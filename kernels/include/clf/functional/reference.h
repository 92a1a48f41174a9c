// std::reference_wrapper.
#pragma once

#include <clf/traits/invoke.h>

namespace std {

template <class T> class reference_wrapper {
    T *object_;

  public:
    using type = T;

    constexpr reference_wrapper(T &object) noexcept : object_(std::addressof(object)) {
    }
    template <class Same = T, __clf::when<!is_function_v<Same>> = 0>
    reference_wrapper(__clf::not_deduced<Same> &&) = delete;

    constexpr operator T &() const noexcept {
        return *object_;
    }
    constexpr T &get() const noexcept {
        return *object_;
    }

    template <class... Arguments>
    constexpr invoke_result_t<T &, Arguments...> operator()(Arguments &&...arguments) const {
        return __clf::invoke_any(*object_, std::forward<Arguments>(arguments)...);
    }
};

template <class T> reference_wrapper(T &) -> reference_wrapper<T>;

template <class T> constexpr reference_wrapper<T> ref(T &object) noexcept {
    return object;
}
template <class T> constexpr reference_wrapper<T> ref(reference_wrapper<T> wrapper) noexcept {
    return wrapper;
}
template <class T> void ref(const T &&) = delete;

template <class T> constexpr reference_wrapper<const T> cref(const T &object) noexcept {
    return object;
}
template <class T>
constexpr reference_wrapper<const T> cref(reference_wrapper<T> wrapper) noexcept {
    return wrapper.get();
}
template <class T> void cref(const T &&) = delete;

} // namespace std
