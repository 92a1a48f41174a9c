// Gives the union inside an optional or a variant the special members that its alternatives need
// and allow, and leaves them trivial where the alternatives' are.
#pragma once

#include <clf/memory/storage.h>
#include <utility>

namespace std::__clf {

// `Storage` starts empty by default, and has construct_from, assign_from and reset.
template <class Storage> struct self_destroying : Storage {
    using Storage::Storage;

    self_destroying() = default;
    self_destroying(const self_destroying &) = default;
    self_destroying &operator=(const self_destroying &) = default;
    ~self_destroying() {
        this->reset();
    }
};

template <class Storage, class... Types>
using destroying_if_needed =
    conditional_t<(__has_trivial_destructor(Types) && ...), Storage, self_destroying<Storage>>;

template <class Storage, class... Types>
struct self_copying : destroying_if_needed<Storage, Types...> {
    using base = destroying_if_needed<Storage, Types...>;
    using base::base;

    static constexpr bool copies = (is_copy_constructible_v<Types> && ...);
    static constexpr bool moves = (is_move_constructible_v<Types> && ...);
    static constexpr bool copy_assigns = copies && (is_copy_assignable_v<Types> && ...);
    static constexpr bool move_assigns = moves && (is_move_assignable_v<Types> && ...);
    static constexpr bool copies_safely = (is_nothrow_copy_constructible_v<Types> && ...);
    static constexpr bool moves_safely = (is_nothrow_move_constructible_v<Types> && ...);
    static constexpr bool assigns_safely =
        moves_safely && (is_nothrow_move_assignable_v<Types> && ...);

    self_copying() = default;

    self_copying(const self_if<copies, self_copying> &other) noexcept(copies_safely) : base() {
        this->construct_from(other);
    }

    self_copying(self_if<moves, self_copying> &&other) noexcept(moves_safely) : base() {
        this->construct_from(std::move(other));
    }

    self_copying &operator=(const self_if<copy_assigns, self_copying> &other) {
        this->assign_from(other);
        return *this;
    }

    self_copying &operator=(self_if<move_assigns, self_copying> &&other) noexcept(assigns_safely) {
        this->assign_from(std::move(other));
        return *this;
    }
};

template <class Storage, class... Types>
using managed = conditional_t<(__is_trivially_copyable(Types) && ...), Storage,
                              self_copying<Storage, Types...>>;

struct vacancy {};

// Holds one of `Types`, or none. Whoever owns it knows which, and ends its life.
template <bool IsTrivial, class... Types> union alternatives {};

#define __CLF_ALTERNATIVES(is_trivial, destructor)                                         \
    template <class First, class... Rest> union alternatives<is_trivial, First, Rest...> { \
        vacancy none;                                                                      \
        First first;                                                                       \
        alternatives<is_trivial, Rest...> rest;                                            \
                                                                                           \
        constexpr alternatives() noexcept : none() {                                       \
        }                                                                                  \
        template <class... Arguments>                                                      \
        constexpr alternatives(in_place_index_t<0>, Arguments &&...arguments)              \
            : first(std::forward<Arguments>(arguments)...) {                               \
        }                                                                                  \
        template <size_t Index, class... Arguments>                                        \
        constexpr alternatives(in_place_index_t<Index>, Arguments &&...arguments)          \
            : rest(in_place_index<Index - 1>, std::forward<Arguments>(arguments)...) {     \
        }                                                                                  \
        destructor                                                                         \
    };
__CLF_ALTERNATIVES(true, )
__CLF_ALTERNATIVES(false, ~alternatives(){})

template <class... Types>
using union_of = alternatives<(__has_trivial_destructor(Types) && ...), Types...>;

} // namespace std::__clf
