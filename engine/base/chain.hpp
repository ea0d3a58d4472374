// A list whose members hold the links, so that joining and leaving it take no memory.
#pragma once

#include <boost/intrusive/list.hpp>

namespace cornet::detail {

/// A member leaves its chain when it is destroyed.
using Hook = boost::intrusive::list_member_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

template <class T, Hook T::*hook>
using Chain = boost::intrusive::list<T, boost::intrusive::member_hook<T, Hook, hook>,
                                     boost::intrusive::constant_time_size<false>>;

}  // namespace cornet::detail
