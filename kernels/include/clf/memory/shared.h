// std::shared_ptr and std::weak_ptr. Their counts are atomic, so work-items may share an object.
#pragma once

#include <clf/memory/unique.h>

namespace std {

template <class T> class shared_ptr;
template <class T> class weak_ptr;
template <class T> class enable_shared_from_this;

namespace __clf {

class shared_count {
    unsigned owners_ = 1;
    unsigned watchers_ = 1; // the owners together count as one

    virtual void end_object() noexcept = 0;

    // Rare, and it reaches every shared type's destructor, so callers do not each get a copy.
    __attribute__((noinline)) void end_ownership() noexcept {
        end_object();
        drop_watcher();
    }

    // Whoever counts down last must see what the others wrote before they let go.
    static bool count_down(unsigned &count) noexcept {
        __clf_fence();
        if (__clf_atomic_sub(&count, 1) != 1) return false;
        __clf_fence();
        return true;
    }

  public:
    virtual ~shared_count() = default;

    unsigned owners() noexcept {
        return __clf_atomic_load(&owners_);
    }
    void add_owner() noexcept {
        __clf_atomic_add(&owners_, 1);
    }
    void add_watcher() noexcept {
        __clf_atomic_add(&watchers_, 1);
    }

    bool add_owner_if_alive() noexcept {
        for (unsigned seen = owners(); seen != 0;) {
            unsigned found = __clf_atomic_compare_exchange(&owners_, seen, seen + 1);
            if (found == seen) return true;
            seen = found;
        }
        return false;
    }

    void drop_owner() noexcept {
        if (count_down(owners_)) end_ownership();
    }

    void drop_watcher() noexcept {
        if (count_down(watchers_)) delete this;
    }
};

template <class Pointer, class Deleter> class count_with_pointer final : public shared_count {
    with_policy<Pointer, Deleter> owned_;

    void end_object() noexcept override {
        owned_.policy()(owned_.held);
    }

  public:
    count_with_pointer(Pointer object, Deleter &&deleter) : owned_(object, std::move(deleter)) {
    }
};

template <class T> class count_with_object final : public shared_count {
    void end_object() noexcept override {
        object.~T();
    }

  public:
    union {
        T object;
    };

    template <class... Arguments> count_with_object(Arguments &&...arguments) {
        ::new ((void *)__builtin_addressof(object)) T(std::forward<Arguments>(arguments)...);
    }

    ~count_with_object() override {
    }
};

struct adopting {};

template <class From, class T> using when_compatible = when<is_compatible<From, T>>;

} // namespace __clf

template <class T> class shared_ptr {
    template <class> friend class shared_ptr;
    template <class> friend class weak_ptr;

    template <class From>
    using when_pointer =
        __clf::when_compatible<conditional_t<is_array_v<T>, const volatile From, From>,
                               conditional_t<is_array_v<T>, const volatile remove_extent_t<T>, T>>;

  public:
    using element_type = remove_extent_t<T>;
    using weak_type = weak_ptr<T>;

    constexpr shared_ptr() noexcept {
    }
    constexpr shared_ptr(nullptr_t) noexcept {
    }

    template <class From, when_pointer<From> = 0>
    explicit shared_ptr(From *object)
        : shared_ptr(object, default_delete<typename deleted_as<From>::type>()) {
    }

    template <class From, class Deleter, when_pointer<From> = 0>
    shared_ptr(From *object, Deleter deleter)
        : shared_ptr(__clf::adopting(), object,
                     new __clf::count_with_pointer<From *, Deleter>(object, std::move(deleter))) {
    }

    template <class Deleter>
    shared_ptr(nullptr_t, Deleter deleter)
        : count_(new __clf::count_with_pointer<nullptr_t, Deleter>(nullptr, std::move(deleter))) {
    }

    template <class From>
    shared_ptr(const shared_ptr<From> &owner, element_type *object) noexcept
        : object_(object), count_(owner.count_) {
        if (count_) count_->add_owner();
    }

    shared_ptr(const shared_ptr &other) noexcept : shared_ptr(other, other.object_) {
    }

    template <class From, __clf::when_compatible<From, T> = 0>
    shared_ptr(const shared_ptr<From> &other) noexcept : shared_ptr(other, other.object_) {
    }

    shared_ptr(shared_ptr &&other) noexcept {
        take(other);
    }

    template <class From, __clf::when_compatible<From, T> = 0>
    shared_ptr(shared_ptr<From> &&other) noexcept {
        take(other);
    }

    template <class From, __clf::when_compatible<From, T> = 0>
    explicit shared_ptr(const weak_ptr<From> &watcher) : shared_ptr(watcher.lock()) {
        __CLF_REQUIRE(count_, "std::bad_weak_ptr in shared_ptr");
    }

    template <class From, class Deleter, __clf::when_compatible<From, T> = 0>
    shared_ptr(unique_ptr<From, Deleter> &&owner) {
        if (owner)
            shared_ptr(owner.release(), std::forward<Deleter>(owner.get_deleter())).swap(*this);
    }

    // Becomes the first owner, with a count that is new.
    template <class From>
    shared_ptr(__clf::adopting, From *object, __clf::shared_count *count) noexcept
        : object_(object), count_(count) {
        if constexpr (!is_array_v<T>) introduce(object, object);
    }

    ~shared_ptr() {
        if (count_) count_->drop_owner();
    }

    // A hit record is given the same material over and over: that needs no atomics.
    shared_ptr &operator=(const shared_ptr &other) noexcept {
        if (count_ == other.count_)
            object_ = other.object_;
        else
            shared_ptr(other).swap(*this);
        return *this;
    }

    shared_ptr &operator=(shared_ptr &&other) noexcept {
        shared_ptr(std::move(other)).swap(*this);
        return *this;
    }

    void swap(shared_ptr &other) noexcept {
        std::swap(object_, other.object_);
        std::swap(count_, other.count_);
    }

    friend void swap(shared_ptr &left, shared_ptr &right) noexcept {
        left.swap(right);
    }

    void reset() noexcept {
        shared_ptr().swap(*this);
    }

    template <class From, class... Deleter> void reset(From *object, Deleter... deleter) {
        shared_ptr(object, std::move(deleter)...).swap(*this);
    }

    element_type *get() const noexcept {
        return object_;
    }
    element_type *operator->() const noexcept {
        return object_;
    }
    add_lvalue_reference_t<element_type> operator*() const noexcept {
        return *object_;
    }

    template <class Same = T, __clf::when<is_array_v<Same>> = 0>
    remove_extent_t<Same> &operator[](ptrdiff_t index) const {
        return object_[index];
    }

    explicit operator bool() const noexcept {
        return object_ != nullptr;
    }
    long use_count() const noexcept {
        return count_ ? count_->owners() : 0;
    }
    bool unique() const noexcept {
        return use_count() == 1;
    }
    template <class Other> bool owner_before(const Other &other) const noexcept {
        return count_ < other.count_;
    }

#define __CLF_COMPARE_SHARED(op) __CLF_COMPARE_OWNERS(op, shared_ptr)
    __CLF_EACH_COMPARISON(__CLF_COMPARE_SHARED)

  private:
    element_type *object_ = nullptr;
    __clf::shared_count *count_ = nullptr;

    template <class From, bool = is_array_v<T>> struct deleted_as : __clf::identity<From> {};
    template <class From> struct deleted_as<From, true> : __clf::identity<From[]> {};

    template <class From> void take(shared_ptr<From> &other) noexcept {
        object_ = std::exchange(other.object_, nullptr);
        count_ = std::exchange(other.count_, nullptr);
    }

    // Tells an object that derives from enable_shared_from_this who owns it.
    template <class Self, class From>
    void introduce(const enable_shared_from_this<Self> *base, From *object) noexcept {
        if (base && base->self_.expired())
            base->self_ = shared_ptr<Self>(*this, const_cast<remove_cv_t<From> *>(object));
    }

    void introduce(const volatile void *, const volatile void *) noexcept {
    }
};

template <class T> class weak_ptr {
    template <class> friend class shared_ptr;
    template <class> friend class weak_ptr;

  public:
    using element_type = remove_extent_t<T>;

    constexpr weak_ptr() noexcept {
    }
    weak_ptr(const weak_ptr &other) noexcept : weak_ptr(other.object_, other.count_) {
    }
    weak_ptr(weak_ptr &&other) noexcept {
        swap(other);
    }

    template <class From, __clf::when_compatible<From, T> = 0>
    weak_ptr(const shared_ptr<From> &owner) noexcept : weak_ptr(owner.object_, owner.count_) {
    }

    // Converting to a virtual base reads the object, which must be alive for that.
    template <class From, __clf::when_compatible<From, T> = 0>
    weak_ptr(const weak_ptr<From> &other) noexcept : weak_ptr(other.lock().get(), other.count_) {
    }

    ~weak_ptr() {
        if (count_) count_->drop_watcher();
    }

    weak_ptr &operator=(weak_ptr other) noexcept {
        swap(other);
        return *this;
    }

    void swap(weak_ptr &other) noexcept {
        std::swap(object_, other.object_);
        std::swap(count_, other.count_);
    }

    friend void swap(weak_ptr &left, weak_ptr &right) noexcept {
        left.swap(right);
    }

    void reset() noexcept {
        weak_ptr().swap(*this);
    }
    long use_count() const noexcept {
        return count_ ? count_->owners() : 0;
    }
    bool expired() const noexcept {
        return use_count() == 0;
    }
    template <class Other> bool owner_before(const Other &other) const noexcept {
        return count_ < other.count_;
    }

    shared_ptr<T> lock() const noexcept {
        shared_ptr<T> owner;
        if (count_ && count_->add_owner_if_alive()) {
            owner.object_ = object_;
            owner.count_ = count_;
        }
        return owner;
    }

  private:
    element_type *object_ = nullptr;
    __clf::shared_count *count_ = nullptr;

    weak_ptr(element_type *object, __clf::shared_count *count) noexcept
        : object_(object), count_(count) {
        if (count_) count_->add_watcher();
    }
};

template <class T> shared_ptr(weak_ptr<T>) -> shared_ptr<T>;
template <class T, class Deleter> shared_ptr(unique_ptr<T, Deleter>) -> shared_ptr<T>;
template <class T> weak_ptr(shared_ptr<T>) -> weak_ptr<T>;

template <class T> class enable_shared_from_this {
    template <class> friend class shared_ptr;

    mutable weak_ptr<T> self_;

  protected:
    constexpr enable_shared_from_this() noexcept {
    }
    enable_shared_from_this(const enable_shared_from_this &) noexcept {
    }
    enable_shared_from_this &operator=(const enable_shared_from_this &) noexcept {
        return *this;
    }
    ~enable_shared_from_this() = default;

  public:
    shared_ptr<T> shared_from_this() {
        return shared_ptr<T>(self_);
    }
    shared_ptr<const T> shared_from_this() const {
        return shared_ptr<const T>(self_);
    }
    weak_ptr<T> weak_from_this() noexcept {
        return self_;
    }
    weak_ptr<const T> weak_from_this() const noexcept {
        return self_;
    }
};

template <class T, class... Arguments> shared_ptr<T> make_shared(Arguments &&...arguments) {
    auto *count =
        new __clf::count_with_object<remove_cv_t<T>>(std::forward<Arguments>(arguments)...);
    return shared_ptr<T>(__clf::adopting(), __builtin_addressof(count->object), count);
}

#define __CLF_POINTER_CAST(kind)                                                     \
    template <class T, class From>                                                   \
    shared_ptr<T> kind##_pointer_cast(const shared_ptr<From> &owner) noexcept {      \
        return shared_ptr<T>(owner, kind##_cast<remove_extent_t<T> *>(owner.get())); \
    }
__CLF_POINTER_CAST(static)
__CLF_POINTER_CAST(const)
__CLF_POINTER_CAST(reinterpret)

template <class T, class From>
shared_ptr<T> dynamic_pointer_cast(const shared_ptr<From> &owner) noexcept {
    T *object = dynamic_cast<T *>(owner.get());
    return object ? shared_ptr<T>(owner, object) : shared_ptr<T>();
}

template <class Owner = void> struct owner_less {
    template <class A, class B> bool operator()(const A &left, const B &right) const noexcept {
        return left.owner_before(right);
    }
};

template <class Char, class Traits, class T>
basic_ostream<Char, Traits> &operator<<(basic_ostream<Char, Traits> &stream,
                                        const shared_ptr<T> &owner) {
    return stream << owner.get();
}

template <class T> struct hash<shared_ptr<T>> {
    size_t operator()(const shared_ptr<T> &owner) const noexcept {
        return (size_t)owner.get();
    }
};

} // namespace std
