#include "base/fault.hpp"

namespace cornet::detail {

void throw_fault(Fault::Kind kind, const char* what, std::size_t amount) { throw Fault{kind, what, amount}; }

}  // namespace cornet::detail
