// std::function. Each kind of target is a class in the function's own bytes, so that a call is a
// virtual call among the targets of one signature.
#pragma once

#include <clf/support.h>
#include <new>
#include <type_traits>
#include <typeinfo>

namespace std {

template <class Signature> class function;

namespace __clf {

// Holds nothing by itself, and stands for an empty function.
template <class Result, class... Parameters> struct call_target {
    virtual ~call_target() = default;
    virtual Result call(Parameters &&...) {
        __clf_abort_with("std::bad_function_call");
    }
    virtual void copy_to(void *place) const {
        ::new (place) call_target;
    }
    virtual void move_to(void *place) noexcept {
        copy_to(place);
    }
    virtual void *address() noexcept {
        return nullptr;
    }
    virtual const type_info &type() const noexcept {
        return typeid(void);
    }
};

struct call_storage {
    static constexpr size_t payload_size = 3 * sizeof(void *);

    // The first word is the target's class.
    alignas(void *) unsigned char bytes[sizeof(void *) + payload_size];
};

// Only bytes are kept in place, so that moving a function never runs the program's code.
template <class Callable>
inline constexpr bool fits_in_function = __is_trivially_copyable(Callable) &&
                                         sizeof(Callable) <= call_storage::payload_size &&
                                         alignof(Callable) <= alignof(call_storage);

template <class Callable, bool = fits_in_function<Callable>> struct held_callable {
    Callable callable;

    template <class From> held_callable(int, From &&from) : callable(std::forward<From>(from)) {
    }
    Callable &get() {
        return callable;
    }
};

template <class Callable> struct held_callable<Callable, false> {
    Callable *callable;

    template <class From>
    held_callable(int, From &&from) : callable(new Callable(std::forward<From>(from))) {
    }
    held_callable(const held_callable &other)
        : held_callable(0, static_cast<const Callable &>(*other.callable)) {
    }
    held_callable(held_callable &&other) noexcept
        : callable(std::exchange(other.callable, nullptr)) {
    }
    ~held_callable() {
        delete callable;
    }
    Callable &get() {
        return *callable;
    }
};

template <class Callable, class Result, class... Parameters>
struct target_of final : call_target<Result, Parameters...> {
    held_callable<Callable> held;

    template <class From> target_of(int, From &&from) : held(0, std::forward<From>(from)) {
    }

    Result call(Parameters &&...arguments) override {
        if constexpr (is_void_v<Result>)
            __clf::invoke_any(held.get(), std::forward<Parameters>(arguments)...);
        else
            return __clf::invoke_any(held.get(), std::forward<Parameters>(arguments)...);
    }

    void copy_to(void *place) const override {
        ::new (place) target_of(*this);
    }
    void move_to(void *place) noexcept override {
        ::new (place) target_of(std::move(*this));
    }
    void *address() noexcept override {
        return std::addressof(held.get());
    }
    const type_info &type() const noexcept override {
        return typeid(Callable);
    }
};

template <class Callable>
inline constexpr bool may_be_null = is_pointer_v<Callable> || is_member_pointer_v<Callable>;
template <class Signature> inline constexpr bool may_be_null<function<Signature>> = true;

template <class Method> struct signature_of {};
#define __CLF_SIGNATURE_OF(qualifiers)                               \
    template <class Result, class Class, class... Parameters>        \
    struct signature_of<Result (Class::*)(Parameters...) qualifiers> \
        : identity<Result(Parameters...)> {};
__CLF_SIGNATURE_OF()
__CLF_SIGNATURE_OF(const)
__CLF_SIGNATURE_OF(noexcept)
__CLF_SIGNATURE_OF(const noexcept)

} // namespace __clf

template <class Result, class... Parameters> class function<Result(Parameters...)> {
    using no_target = __clf::call_target<Result, Parameters...>;

    template <class From>
    using when_callable =
        __clf::when<conjunction_v<negation<is_same<decay_t<From>, function>>,
                                  is_invocable_r<Result, decay_t<From> &, Parameters...>>>;

    mutable __clf::call_storage storage_;

    no_target &held() const noexcept {
        return *reinterpret_cast<no_target *>(storage_.bytes);
    }
    void start_empty() noexcept {
        ::new (storage_.bytes) no_target;
    }

    // Takes the place of no target, and leaves `other` empty.
    void start_from(function &other) noexcept {
        other.held().move_to(storage_.bytes);
        other = nullptr;
    }

  public:
    using result_type = Result;

    function() noexcept {
        start_empty();
    }
    function(nullptr_t) noexcept {
        start_empty();
    }
    function(const function &other) {
        other.held().copy_to(storage_.bytes);
    }
    function(function &&other) noexcept {
        start_from(other);
    }

    template <class From, when_callable<From> = 0> function(From &&from) {
        using Target = __clf::target_of<decay_t<From>, Result, Parameters...>;
        static_assert(is_copy_constructible_v<decay_t<From>>,
                      "the target of a std::function must be copyable");
        static_assert(sizeof(Target) <= sizeof storage_);
        if constexpr (__clf::may_be_null<__clf::bare<From>>) {
            if (!from) {
                start_empty();
                return;
            }
        }
        ::new (storage_.bytes) Target(0, std::forward<From>(from));
    }

    ~function() {
        held().~no_target();
    }

    function &operator=(const function &other) {
        return *this = function(other);
    }

    function &operator=(function &&other) noexcept {
        function(std::move(other)).swap(*this);
        return *this;
    }

    function &operator=(nullptr_t) noexcept {
        held().~no_target();
        start_empty();
        return *this;
    }

    template <class From, when_callable<From> = 0> function &operator=(From &&from) {
        return *this = function(std::forward<From>(from));
    }

    void swap(function &other) noexcept {
        function mine(std::move(*this));
        if (this != &other) start_from(other);
        other.start_from(mine);
    }

    Result operator()(Parameters... arguments) const {
        return held().call(std::forward<Parameters>(arguments)...);
    }

    explicit operator bool() const noexcept {
        return held().address() != nullptr;
    }
    const type_info &target_type() const noexcept {
        return held().type();
    }

    template <class T> T *target() noexcept {
        return target_type() == typeid(T) ? static_cast<T *>(held().address()) : nullptr;
    }

    template <class T> const T *target() const noexcept {
        return const_cast<function *>(this)->template target<T>();
    }

    friend void swap(function &left, function &right) noexcept {
        left.swap(right);
    }
    friend bool operator==(const function &callable, nullptr_t) noexcept {
        return !callable;
    }
    friend bool operator==(nullptr_t, const function &callable) noexcept {
        return !callable;
    }
    friend bool operator!=(const function &callable, nullptr_t) noexcept {
        return bool(callable);
    }
    friend bool operator!=(nullptr_t, const function &callable) noexcept {
        return bool(callable);
    }
};

template <class Result, class... Parameters>
function(Result (*)(Parameters...)) -> function<Result(Parameters...)>;
template <class Callable,
          class Signature = typename __clf::signature_of<decltype(&Callable::operator())>::type>
function(Callable) -> function<Signature>;

} // namespace std
